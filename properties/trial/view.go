package trial

import (
	"fmt"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// Viewable is a Trial that tells the trace viewer what its nodes hold. Any other trial is shown
// with its network, its messages and its story.
type Viewable interface {
	Trial
	// ViewNode describes v as it is now. It is called after Start, and after each step of v.
	ViewNode(v model.NodeID) NodeView
	// ViewMessage puts a message of the trial's network in words, and gives the sign that it travels as.
	ViewMessage(m fmt.Stringer) (string, Sign)
}

// Staged is a Trial whose network runs on an input that it derives from the run's.
type Staged interface {
	Trial
	// ViewRun gives that input, after Start.
	ViewRun() *model.Run
}

// NodeView is one node at one moment.
type NodeView struct {
	// Absent is set before the node is created and after it is removed.
	Absent bool   `json:"absent,omitempty"`
	Signs  []Sign `json:"signs,omitempty"`
	// Facts is the whiteboard in words.
	Facts []string `json:"facts,omitempty"`
	// Links has at most one sign for each neighbour.
	Links []Link `json:"-"`
}

// Link is a sign on the way from a node to Peer.
type Link struct {
	Peer model.NodeID
	Sign
}

// Sign is one thing to draw.
type Sign struct {
	Glyph Glyph `json:"glyph"`
	// Meaning is its line in the legend, if it needs one.
	Meaning string `json:"meaning"`
	// Text is a few characters to write on it.
	Text string `json:"text,omitempty"`
	// Colour is the same for signs that belong together, such as an agent and its locks. 0 is none.
	Colour int `json:"colour,omitempty"`
}

// With returns s with a text and a colour.
func (s Sign) With(text string, colour int) Sign {
	s.Text, s.Colour = text, colour
	return s
}

// Glyph is the shape of a Sign.
type Glyph string

// Glyphs that change how a node is drawn.
const (
	Fill   Glyph = "fill"
	Ring   Glyph = "ring"
	Double Glyph = "double"
	Faded  Glyph = "faded"
)

// Glyphs that stand beside a node. A message may travel as one, and a link may carry Wait.
const (
	Dot     Glyph = "dot"
	Box     Glyph = "box"
	Coin    Glyph = "coin"
	Stop    Glyph = "stop"
	Wait    Glyph = "wait"
	Star    Glyph = "star"
	Caption Glyph = "caption"
)

// Glyphs of links.
const (
	Arrow  Glyph = "arrow"
	Branch Glyph = "branch"
	Dotted Glyph = "dotted"
)

// Serialized is a Trial that reduces its execution to a serial order.
type Serialized interface {
	Trial
	// ViewSerial runs the serial order of the latest run afresh, with its checkers reporting to v. It
	// visits the initial state, and then each request. It visits nothing if the run has no such order.
	ViewSerial(v *invariants.Verdict, visit func(Turn))
}

// Turn is one request of a serial order, and the state that it leaves.
type Turn struct {
	Name   string `json:"name"`
	Colour int    `json:"colour"`
	// Step is when the distributed execution answered it.
	Step int64 `json:"step"`
	// Serial lists its operations. Distributed lists those of the distributed execution if they differ.
	Serial      []string `json:"serial"`
	Distributed []string `json:"distributed,omitempty"`
	// At is where it arrived.
	At model.NodeID `json:"at"`

	// Changed has the nodes that differ from the turn before.
	Changed map[model.NodeID]NodeView `json:"-"`
	// Domains has all the domains.
	Domains []invariants.Domain `json:"-"`
}
