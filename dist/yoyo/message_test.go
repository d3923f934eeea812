package yoyo

import (
	"testing"

	"example.com/turnstile/model"
)

func TestEveryMessageFitsItsWord(t *testing.T) {
	for act := model.WakeUp; act <= model.Retire; act++ {
		for _, id := range []model.NodeID{model.None, 0, model.MaxNodes - 1} {
			if a, i := message(act, id).Content(); a != act || i != id {
				t.Errorf("%v with id %d comes back as %v with id %d", act, id, a, i)
			}
		}
	}
}
