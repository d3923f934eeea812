package shrink

import (
	"slices"

	"example.com/turnstile/model"
)

// simplifySchedule leaves best with as few departures from the default schedule as it can find.
func (s *shrinker) simplifySchedule() {
	dense := s.best.Schedule.Choices
	_, s.best.Schedule.Choices = s.execute(s.best, true)
	count := func() int { return len(s.best.Schedule.Choices) }
	// Once the race that matters is over, the default will do.
	for low, high := 0, len(dense); low < high && !s.spent(); {
		if middle := (low + high) / 2; s.trySchedule(model.Schedule{Scheduler: model.Replay, Choices: dense[:middle]}) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	// Dropping a choice shifts all later steps, so a long list rarely survives it. A fresh schedule
	// that seldom departs from the default is the quicker way to a short one.
	for stop := s.effort - min(totalEffort/8, 2000*s.cost); count() > 1 && s.effort > stop && !s.spent(); {
		s.trySchedule(model.Schedule{Scheduler: model.Burst, Seed: s.Uint64()})
	}
	for s.cutBlocks(count, func(from, to int) bool {
		before := count()
		s.trySchedule(model.Schedule{Scheduler: model.Replay, Choices: slices.Delete(slices.Clone(s.best.Schedule.Choices), from, to)})
		return count() < before
	}) {
	}
}

// trySchedule tells whether best fails under the schedule, and keeps that if it has fewer choices.
func (s *shrinker) trySchedule(schedule model.Schedule) bool {
	run := *s.best
	schedule.Reorder = run.Schedule.Reorder
	if run.Schedule = schedule; !s.fails(&run) {
		return false
	}
	if _, choices := s.execute(&run, true); len(choices) < len(s.best.Schedule.Choices) {
		s.best.Schedule.Choices = choices
	}
	return true
}
