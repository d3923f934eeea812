package yoyo

import (
	"fmt"

	"example.com/turnstile/dist/ports"
	"example.com/turnstile/model"
)

// Message is what nodes send each other: an act and an id, and no iteration number. It is one word,
// as the set-up has a Hello in flight on nearly every link at once.
type Message struct{ word int32 }

// actBits holds every act that is a message, and leaves room for model.MaxNodes ids.
const actBits = 5

func message(act model.Act, id model.NodeID) Message { return Message{int32(id)<<actBits | int32(act)} }

// WakeUp is the input that starts a node.
var WakeUp = message(model.WakeUp, model.None)

// Content is what m says. The id is the sender's in Hello, a source's in Yo, the leader's in
// Termination, and model.None in a vote.
func (m Message) Content() (act model.Act, id model.NodeID) {
	return model.Act(m.word & (1<<actBits - 1)), model.NodeID(m.word >> actBits)
}

func (m Message) String() string {
	act, id := m.Content()
	if id == model.None {
		return act.String()
	}
	return fmt.Sprintf("%v (id %d)", act, id)
}

// arrival is a message and the port that it came in by.
type arrival struct {
	act  model.Act
	id   model.NodeID
	port ports.Port
}
