package election

import (
	"fmt"
	"strconv"

	"example.com/turnstile/dist/megamerger"
	"example.com/turnstile/dist/yoyo"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

// The legend of both elections.
var (
	asleepSign  = trial.Sign{Glyph: trial.Faded, Meaning: "asleep"}
	leaderSign  = trial.Sign{Glyph: trial.Star, Meaning: "leader"}
	messageSign = trial.Sign{Glyph: trial.Dot, Meaning: "message"}

	citySign      = trial.Sign{Glyph: trial.Fill, Meaning: "city, as the district knows it"}
	downtownSign  = trial.Sign{Glyph: trial.Double, Meaning: "downtown"}
	levelSign     = trial.Sign{Glyph: trial.Caption, Meaning: "level"}
	servicedSign  = trial.Sign{Glyph: trial.Branch, Meaning: "road towards downtown"}
	mergeSign     = trial.Sign{Glyph: trial.Arrow, Meaning: "merge link"}
	internalSign  = trial.Sign{Glyph: trial.Dotted, Meaning: "internal road"}
	suspendedSign = trial.Sign{Glyph: trial.Wait, Meaning: "suspended: let-us-merge (M), Outside? (?), minimum (m)"}

	sourceSign    = trial.Sign{Glyph: trial.Double, Meaning: "source"}
	ownSign       = trial.Sign{Glyph: trial.Fill} // the colour of its value, which needs no line of its own
	retiredSign   = trial.Sign{Glyph: trial.Faded, Meaning: "asleep or retired"}
	iterationSign = trial.Sign{Glyph: trial.Caption, Meaning: "iteration"}
	pointsSign    = trial.Sign{Glyph: trial.Arrow, Meaning: "orientation"}
	prunedSign    = trial.Sign{Glyph: trial.Dotted, Meaning: "pruned link"}
	retireSign    = trial.Sign{Glyph: trial.Branch, Meaning: "link over which a node retired"}
	valueSign     = trial.Sign{Glyph: trial.Dot, Meaning: "value, in its source's colour"}
	voteSign      = trial.Sign{Glyph: trial.Dot, Meaning: "vote: YES (Y) or NO (N)"}
)

var initials = map[model.Act]string{model.LetUsMerge: "M", model.Outside: "?", model.Minimum: "m"}

func (t *megaMergerTrial) ViewNode(v model.NodeID) (view trial.NodeView) {
	d := t.nodes.District(v)
	if d.Level == 0 {
		return trial.NodeView{Signs: []trial.Sign{asleepSign}, Facts: []string{d.Doing}}
	}
	colour, city := 0, "a village"
	if d.City != model.NoRoad {
		colour, city = int(d.City)+1, "city "+t.road(d.City)
		view.Signs = append(view.Signs, citySign.With("", colour))
	}
	if d.Downtown {
		view.Signs = append(view.Signs, downtownSign)
	}
	if d.Downtown && d.Done {
		view.Signs = append(view.Signs, leaderSign)
	}
	view.Signs = append(view.Signs, levelSign.With("L"+strconv.Itoa(d.Level), 0))
	view.Facts = []string{city, fmt.Sprint("level ", d.Level), d.Doing}
	suspended := 0
	for _, r := range d.Roads {
		link := trial.Link{Peer: r.Peer}
		switch {
		case r.Suspended != model.NoAct:
			link.Sign = suspendedSign.With(initials[r.Suspended], 0)
			suspended++
		case r.Parent:
			link.Sign = servicedSign.With("", colour)
		case r.Merge:
			link.Sign = mergeSign
		case r.Internal:
			link.Sign = internalSign
		default:
			continue
		}
		view.Links = append(view.Links, link)
	}
	if suspended > 0 {
		view.Facts = append(view.Facts, fmt.Sprint("suspended messages: ", suspended))
	}
	return view
}

func (t *megaMergerTrial) ViewMessage(m fmt.Stringer) (string, trial.Sign) {
	act, level, road := m.(megamerger.Message).Content()
	sign := messageSign.With(initials[act], 0)
	switch {
	case road == model.NoRoad:
	case act == model.Minimum:
		return "minimum: road " + t.road(road), sign
	case act == model.Outside || act == model.NewCity || act == model.NewCitySearch:
		return fmt.Sprintf("%v (city %s, level %d)", act, t.road(road), level), sign.With(sign.Text, int(road)+1)
	}
	return m.String(), sign
}

// road names a road by its ends.
func (s *stage[M]) road(r model.Road) string {
	g, e := s.run.Graph, s.roads[r]
	return g.Name(e.A) + "–" + g.Name(e.B)
}

func (t *yoYoTrial) ViewNode(v model.NodeID) (view trial.NodeView) {
	s := t.nodes.State(v)
	switch view.Facts = []string{fmt.Sprint("id ", v), s.Doing}; {
	case s.Asleep || s.Retired:
		view.Signs = []trial.Sign{retiredSign}
	case s.Source:
		view.Signs = []trial.Sign{sourceSign, ownSign.With("", int(v)+1)}
	}
	if s.Leader {
		view.Signs = append(view.Signs, leaderSign)
	}
	if s.Iteration > 0 && !s.Retired {
		view.Signs = append(view.Signs, iterationSign.With("i"+strconv.Itoa(s.Iteration), 0))
		view.Facts = append(view.Facts, fmt.Sprint("iteration ", s.Iteration))
	}
	for _, peer := range s.Out {
		view.Links = append(view.Links, trial.Link{Peer: peer, Sign: pointsSign})
	}
	for _, peer := range s.Pruned {
		view.Links = append(view.Links, trial.Link{Peer: peer, Sign: prunedSign})
	}
	if s.Retired {
		view.Links = append(view.Links, trial.Link{Peer: s.Parent, Sign: retireSign})
	}
	return view
}

func (t *yoYoTrial) ViewMessage(m fmt.Stringer) (string, trial.Sign) {
	switch act, id := m.(yoyo.Message).Content(); act {
	case model.Yo:
		return fmt.Sprintf("%v (%s)", act, t.run.Graph.Name(id)), valueSign.With("", int(id)+1)
	case model.VoteYes, model.PruneYes, model.Retire:
		return act.String(), voteSign.With("Y", 0)
	case model.VoteNo, model.PruneNo:
		return act.String(), voteSign.With("N", 0)
	default:
		return act.String(), messageSign
	}
}

// ViewRun gives the controller's part of the whole system, or the election's if that failed.
func (t *systemTrial) ViewRun() *model.Run {
	if t.scenario == nil {
		return &model.Run{Graph: t.election.(interface{ graph() *model.Graph }).graph()}
	}
	return &model.Run{Scenario: t.scenario}
}

func (s *stage[M]) graph() *model.Graph { return s.run.Graph }

func (t *systemTrial) ViewNode(v model.NodeID) trial.NodeView {
	if t.scenario == nil {
		return t.election.(trial.Viewable).ViewNode(v)
	}
	return t.controller.ViewNode(v)
}

func (t *systemTrial) ViewMessage(m fmt.Stringer) (string, trial.Sign) {
	return t.controller.ViewMessage(m)
}

func (t *systemTrial) ViewSerial(v *invariants.Verdict, visit func(trial.Turn)) {
	if t.scenario != nil {
		t.controller.ViewSerial(v, visit)
	}
}
