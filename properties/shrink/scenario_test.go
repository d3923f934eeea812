package shrink

import (
	"testing"

	"example.com/turnstile/model"
)

func TestAMessageToNobodyIsDroppedFromTheSchedule(t *testing.T) {
	run := &model.Run{Scenario: &model.Scenario{Parents: []model.NodeID{model.None, 0}}}
	run.Schedule.Choices = []model.Choice{{From: 1, To: model.None}, {From: 1, To: 0}, {From: 1, To: 7}}
	if renumber(run, func(model.NodeID) bool { return true }); len(run.Schedule.Choices) != 1 {
		t.Errorf("left with %v", run.Schedule.Choices)
	}
}
