package state_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/turnstile/model/state"
)

type padded struct {
	Flag  bool
	Count int64
}

type board struct {
	Small   uint8
	Pairs   [2]padded
	Dense   []int32
	Queue   []padded
	Scratch int
	Wiring  *int
}

func image(b *board) *state.Image {
	im := new(state.Image)
	state.Add(im, b, "Scratch", "Wiring")
	return im
}

func TestRestoreUndoesEveryChange(t *testing.T) {
	fresh := func() board {
		return board{Small: 1, Pairs: [2]padded{{true, 2}, {false, 3}}, Dense: []int32{4, 5}, Queue: []padded{{true, 6}}}
	}
	for i, change := range []func(*board){
		func(b *board) { b.Small++ },
		func(b *board) { b.Pairs[1].Flag = true },
		func(b *board) { b.Pairs[1].Count++ },
		func(b *board) { b.Dense[1]++ },
		func(b *board) { b.Dense = nil },
		func(b *board) { b.Queue[0].Count++ },
		func(b *board) { b.Queue = append(b.Queue, padded{}) },
	} {
		b := fresh()
		im := image(&b)
		saved := im.Save(nil)
		if change(&b); bytes.Equal(im.Save(nil), saved) {
			t.Errorf("change %d does not show", i)
		}
		im.Restore(saved)
		if diff := cmp.Diff(fresh(), b, cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("change %d is not undone:\n%s", i, diff)
		}
	}
}

func TestOnlyValuesCount(t *testing.T) {
	a, b := board{}, board{Dense: []int32{7}[:0], Scratch: 8, Wiring: new(9)}
	saved := image(&a).Save(nil)
	if want := 1 + 2*9 + 2*4; len(saved) != want || !bytes.Equal(saved, image(&b).Save(nil)) {
		t.Errorf("%v and %v should be the same %d bytes", saved, image(&b).Save(nil), want)
	}
}

func TestAPointerCannotBeForgotten(t *testing.T) {
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "board.Wiring") {
			t.Errorf("got %q, want a refusal that names the field", got)
		}
	}()
	state.Add(new(state.Image), new(board))
}
