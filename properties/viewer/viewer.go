// Package viewer turns one run into a page that needs no network. It knows no protocol: it watches
// the messages, and asks a trial.Viewable for its nodes and a trial.Serialized for its serial order.
//
// It imports model, dist/network, invariants and properties.
package viewer

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"html/template"

	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/trial"
)

// A run past these limits is refused. Nodes include those that requests create.
const (
	MaxNodes    = 5_000
	MaxEdges    = 20_000
	MaxRequests = 10_000
	MaxSteps    = 200_000
)

// Write executes a valid run on t, a trial of p, and writes its page to out, unless that is the file
// that the run was read from. The story has the result and the verdict.
func Write(p *trial.Protocol, t trial.Trial, c *model.Counterexample, input, out string) (*properties.Story, error) {
	if err := model.Spare(input, out); err != nil {
		return nil, err
	}
	trace, story, err := recordRun(p, t, c)
	if err != nil {
		return nil, err
	}
	return story, trace.save(out)
}

// WriteSaved is turnstile view for a protocol of your own, which the command does not know. A run
// that breaks a claim is no error.
func WriteSaved(p *trial.Protocol, saved, page string) error {
	c, err := model.LoadCounterexample(saved)
	if err != nil {
		return err
	}
	if c.Protocol != p.Name {
		return fmt.Errorf("%s is a run of %s, not of %s", saved, c.Protocol, p.Name)
	}
	if err := p.Accepts(&c.Run); err != nil {
		return fmt.Errorf("%s: %w", saved, err)
	}
	_, err = Write(p, p.New(), c, saved, page)
	return err
}

func tooLarge(what string, limit int) error {
	return fmt.Errorf("the run has more than %d %s, the most that the viewer shows; turnstile shrink makes a failing run small", limit, what)
}

func accepts(run *model.Run) error {
	switch nodes, requests := run.Size(); {
	case run.Schedule.Scheduler == model.Goroutines:
		return errors.New("a run on goroutines has no order of steps to show; choose another scheduler")
	case max(nodes, span(run)) > MaxNodes:
		return tooLarge("nodes", MaxNodes)
	case run.Graph != nil && len(run.Graph.Edges) > MaxEdges:
		return tooLarge("edges", MaxEdges)
	case requests > MaxRequests:
		return tooLarge("requests", MaxRequests)
	}
	return nil
}

// span counts the nodes that run names.
func span(run *model.Run) int {
	if run.Scenario != nil {
		return run.Scenario.Span()
	}
	nodes, _ := run.Size()
	return nodes
}

//go:embed page
var files embed.FS

func (t *Trace) save(path string) error {
	page, err := template.New("page.html").Funcs(template.FuncMap{
		"style":  include[template.CSS],
		"script": include[template.JS],
	}).ParseFS(files, "page/page.html")
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := page.Execute(&text, t); err != nil {
		return err
	}
	return model.WriteFile(path, text.Bytes())
}

func include[T template.CSS | template.JS](name string) (T, error) {
	text, err := files.ReadFile("page/" + name)
	return T(text), err
}
