package model

// Absent is the parent, in a Snapshot, of a node that does not exist.
const Absent NodeID = -2

// Snapshot is the "dynamic data structure" of Lemma B.3: the tree and its packages. Its lists are
// sorted by node.
type Snapshot struct {
	Nodes  []Place
	Mobile []MobilePackage
	Static []StaticPackage
	// Issued counts the permits issued in this iteration and those granted in earlier ones.
	Issued int64
}

// Place is one node's place in the tree.
type Place struct {
	Parent    NodeID
	Children  int32
	Rejecting bool
}

// MobilePackage is one mobile package and its host.
type MobilePackage struct {
	Node  NodeID
	Level int32
}

// StaticPackage is the static permits of one node.
type StaticPackage struct {
	Node    NodeID
	Permits int64
}

// Reset empties s, with room for span nodes.
func (s *Snapshot) Reset(span int, issued int64) {
	*s = Snapshot{Resize(s.Nodes, span)[:0], s.Mobile[:0], s.Static[:0], issued}
}

// Append adds the next node. An absent one keeps its packages, so that lost ones show.
func (s *Snapshot) Append(place Place, p *Packages) {
	v := NodeID(len(s.Nodes))
	s.Nodes = append(s.Nodes, place)
	for level, count := range p.Mobile {
		for range count {
			s.Mobile = append(s.Mobile, MobilePackage{v, int32(level)})
		}
	}
	if p.Static != 0 {
		s.Static = append(s.Static, StaticPackage{v, p.Static})
	}
}

// Moves is the sequential cost, by cause.
type Moves struct {
	// Permit counts the hops of permit packages.
	Permit int64 `json:"permit"`
	// Handover counts the removals that passed a package up.
	Handover int64 `json:"handover"`
	// Reject counts the edges that the reject broadcast crossed.
	Reject int64 `json:"reject"`
	// Changeover counts three crossings of each edge per changeover: wave, echo and restart.
	Changeover int64 `json:"changeover"`
}

// Total is the move complexity.
func (m Moves) Total() int64 { return m.Permit + m.Handover + m.Reject + m.Changeover }

// Messages is the distributed cost, by cause.
type Messages struct {
	// Agent counts the hops of agents, those that a topological change redirects included.
	Agent int64 `json:"agent"`
	// Wave counts the reject wave and the waves and echoes of changeovers.
	Wave int64 `json:"wave"`
	// Handshake counts what the "safe manner" adds, which the paper leaves out of its bounds.
	Handshake int64 `json:"handshake"`
}

// Total counts all messages.
func (m Messages) Total() int64 { return m.Agent + m.Wave + m.Handshake }
