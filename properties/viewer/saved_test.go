package viewer_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/blackbox"
	"example.com/turnstile/properties/viewer"
)

// vain tells its neighbours that it leads, and never listens.
type vain struct{ *blackbox.Vertex[string] }

func (n vain) Wake() {
	n.Elect(n.ID)
	for _, peer := range n.Neighbours {
		n.Send(peer.ID, "follow me")
	}
}

func (vain) Receive(model.NodeID, string) {}

func TestAUsersOwnCounterexampleBecomesAPage(t *testing.T) {
	subject := blackbox.Election[string]{New: func(v *blackbox.Vertex[string]) blackbox.ElectionNode[string] { return vain{v} }}
	_, story, err := blackbox.Search(t.Context(), subject, blackbox.Options{Nodes: 3})
	if err != nil || story == nil {
		t.Fatalf("no counterexample: %v", err)
	}
	saved, page := filepath.Join(t.TempDir(), "failure.json"), filepath.Join(t.TempDir(), "failure.html")
	if err := (&model.Counterexample{Run: *story.Run}).Save(saved); err != nil {
		t.Fatal(err)
	}
	if err := viewer.WriteSaved(subject.Protocol(), saved, page); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(page)
	for _, want := range []string{"follow me", story.Lines[0], story.Verdict.Violations[0].Claim} {
		if !strings.Contains(string(text), want) {
			t.Errorf("the page lacks %q (%v)", want, err)
		}
	}
	if err := viewer.WriteSaved(properties.Protocols[0], saved, page); err == nil || !strings.Contains(err.Error(), "my-election") {
		t.Errorf("a run of another protocol gives %v", err)
	}
}
