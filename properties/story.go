package properties

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/shrink"
	"example.com/turnstile/properties/trial"
)

// Story is one run told for people.
type Story struct {
	Run     *model.Run
	Verdict invariants.Verdict
	Result  fmt.Stringer
	// Lines has the last of the run's notable events; Skipped counts those before.
	Lines   []string
	Skipped int

	outside bool
}

// Tell executes a valid run with every check, and keeps its story.
func Tell(p *trial.Protocol, run *model.Run) *Story {
	const most = 60
	s, t := &Story{Run: run, outside: p.Outside}, p.New()
	trial.Execute(t, run, trial.Options{Narrate: func(line string) {
		if s.Lines = append(s.Lines, line); len(s.Lines) > most {
			s.Lines, s.Skipped = s.Lines[1:], s.Skipped+1
		}
	}}, &s.Verdict)
	trial.Protect(&s.Verdict, func() { s.Result = t.Result() })
	return s
}

// Events tells the setting and what happened.
func (s *Story) Events() string {
	var b strings.Builder
	fmt.Fprintln(&b, Setting(s.Run, s.outside))
	if s.Skipped > 0 {
		fmt.Fprintf(&b, "  ... %s\n", model.Plural(s.Skipped, "earlier event"))
	}
	for _, line := range s.Lines {
		fmt.Fprintln(&b, " ", line)
	}
	return b.String()
}

func (s *Story) String() string {
	text := s.Events()
	for _, v := range s.Verdict.Violations {
		text += fmt.Sprintln("VIOLATION", v)
	}
	return text
}

// Lead puts the violation of a claim first.
func (s *Story) Lead(claim string) {
	list := s.Verdict.Violations
	if i := slices.IndexFunc(list, func(v invariants.Violation) bool { return v.Claim == claim }); i > 0 {
		list[0], list[i] = list[i], list[0]
	}
}

// Setting describes the input of a run, in full if it is small. outside is its protocol's Outside.
func Setting(run *model.Run, outside bool) string {
	const small = 24
	text := "Protocol " + run.Protocol
	if run.Reading != "" {
		text += fmt.Sprintf(", with %s as written", run.Reading)
	}
	if run.Schedule.Reorder {
		text += ", on links that reorder"
	}
	if g := run.Graph; g != nil {
		text += fmt.Sprintf(". A graph of %s and %s", model.Plural(g.Nodes, "node"), model.Plural(len(g.Edges), "edge"))
		for i := 0; i < len(g.Edges) && len(g.Edges) <= small; i++ {
			text += fmt.Sprintf(", %s-%s (%g)", g.Name(g.Edges[i].A), g.Name(g.Edges[i].B), g.Edges[i].Weight)
		}
	}
	if s := run.Scenario; s != nil {
		p := s.Parameters()
		c := p.Budget(model.Permits, p.First(len(s.Parents))).Constants
		constants := fmt.Sprintf("phi = %d, psi = %d", c.Phi, c.Psi)
		if outside {
			constants = fmt.Sprintf("U = %d", s.U)
		}
		text += fmt.Sprintf(". M = %d, W = %d, %s. A tree of %s", s.M, s.W, constants, model.Plural(len(s.Parents), "node"))
		if len(s.Parents) <= small {
			text += fmt.Sprintf(" with parents %v", s.Parents)
		}
	}
	return text + "."
}

// Finding is a failure that has been shrunk, run again and saved.
type Finding struct {
	Path  string
	Story *Story
}

// Investigate shrinks a run that breaks a claim, and keeps the result. If ctx ends, it keeps the
// smallest run so far.
func Investigate(ctx context.Context, p *trial.Protocol, run *model.Run, claim, note, dir string) (*Finding, error) {
	return Keep(p, shrink.Run(ctx, p, run, claim), claim, note, dir)
}

// Keep tells a run that breaks a claim, and saves it in dir under a name made from its content.
func Keep(p *trial.Protocol, run *model.Run, claim, note, dir string) (*Finding, error) {
	c := &model.Counterexample{Claim: claim, Note: note, Run: *run}
	f := &Finding{Story: Tell(p, &c.Run)}
	if f.Story.Lead(claim); !f.Story.Verdict.Breaks(claim) { // only goroutines can do this
		f.Story.Verdict.Violations = append(f.Story.Verdict.Violations, invariants.Violation{Claim: claim, Message: "seen once, and not again"})
	}
	text, err := c.Encode()
	if err != nil {
		return f, err
	}
	sum := sha256.Sum256(text)
	f.Path = filepath.Join(dir, fmt.Sprintf("%s-%s-%x.json", p.Name, claim, sum[:4]))
	return f, c.Save(f.Path)
}

func (f *Finding) String() string {
	return fmt.Sprintf("%sSaved as %s. To repeat it:\n  turnstile replay %s\n", f.Story, f.Path, ShellWord(f.Path))
}

// ShellWord quotes s for a POSIX shell, if it needs that.
func ShellWord(s string) string {
	if strings.ContainsAny(s, " \t\n'\"$&;|<>()*?#~`\\") {
		return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
	}
	return s
}
