package report

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"example.com/turnstile/model"
	"example.com/turnstile/properties"
)

// resultsVersion is the version of the result file's format.
const resultsVersion = 1

// Results is what the campaigns of a plan, or one shard of them, did and found.
type Results struct {
	Version int `json:"version"`
	// Turnstile is the version of the program. A run's number means nothing under another.
	Turnstile string `json:"turnstile"`
	Plan      Plan   `json:"plan"`
	Shard
	// Campaigns has an outcome for each protocol of the plan.
	Campaigns []*properties.Outcome `json:"campaigns"`

	merged int64 // how many shards were added up
}

// NewResults holds the outcomes of a shard.
func NewResults(turnstile string, plan Plan, shard Shard, outcomes ...*properties.Outcome) *Results {
	return &Results{Version: resultsVersion, Turnstile: turnstile, Plan: plan, Shard: cmp.Or(shard, Shard{1, 1}), Campaigns: outcomes}
}

// Run runs the shard's campaigns, one after another. If ctx ends, the rest are marked as stopped.
func (r *Results) Run(ctx context.Context, workers int, progress func(done int64)) error {
	campaigns, err := r.Plan.campaigns()
	if err != nil {
		return err
	}
	for _, c := range campaigns {
		before := r.Executions()
		c.Workers, c.Progress = workers, func(done int64) { progress(before + done) }
		r.Narrow(c)
		outcome, err := c.Run(ctx)
		if err != nil {
			return err
		}
		r.Campaigns = append(r.Campaigns, outcome)
	}
	return nil
}

// Executions counts the runs of all the campaigns.
func (r *Results) Executions() (sum int64) {
	for _, o := range r.Campaigns {
		sum += o.Executions
	}
	return sum
}

// Stopped tells whether a campaign was cut short without a failure.
func (r *Results) Stopped() bool {
	return slices.ContainsFunc(r.Campaigns, func(o *properties.Outcome) bool { return o.Stopped })
}

// Others counts the runs that broke only claims other than the plan's.
func (r *Results) Others() (sum int64) {
	for _, o := range r.Campaigns {
		sum += o.Others
	}
	return sum
}

// Investigate shrinks each campaign's first failure, and saves it in dir.
func (r *Results) Investigate(ctx context.Context, dir string) (findings []*properties.Finding, err error) {
	campaigns, err := r.Plan.campaigns()
	if err != nil {
		return nil, err
	}
	for i, c := range campaigns {
		if f := r.Campaigns[i].Failure; f != nil {
			finding, err := investigate(ctx, c, f, dir)
			if err != nil {
				return nil, err
			}
			findings = append(findings, finding)
		}
	}
	return findings, nil
}

// investigate draws the run again, as a result file has only its number.
func investigate(ctx context.Context, c *properties.Campaign, f *properties.Failure, dir string) (*properties.Finding, error) {
	return properties.Investigate(ctx, c.Protocol, c.Case(f.Number), f.Claim, c.Origin(f), dir)
}

// origin is what two shards must agree on.
func (r *Results) origin() string {
	return fmt.Sprintf("one of %d shards of %s, by turnstile %s", r.Count, &r.Plan, r.Turnstile)
}

// SaveShard writes the result file in dir. Its name has a digest of the plan, so that the shards of
// another campaign never replace it.
func (r *Results) SaveShard(dir string) (path string, err error) {
	digest := sha256.Sum256([]byte(r.origin()))
	path = filepath.Join(dir, fmt.Sprintf("shard-%d-of-%d-%x.json", r.Index, r.Count, digest[:4]))
	return path, r.save(path)
}

func (r *Results) save(path string) error {
	text, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return model.WriteFile(path, append(text, '\n'))
}

func parseResults(text []byte) (*Results, error) {
	r := new(Results)
	err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), r)
	switch {
	case r.Turnstile != "" && r.Version != resultsVersion:
		return nil, fmt.Errorf("version is %d: this release reads version %d", r.Version, resultsVersion)
	case err != nil:
		return nil, fmt.Errorf("not a shard's result: %w", err)
	case r.Turnstile == "":
		return nil, errors.New("not a shard's result, which fuzz and report write when given --shard")
	case !r.valid():
		return nil, fmt.Errorf("there is no shard %d of %d", r.Index, r.Count)
	case !slices.EqualFunc(r.Campaigns, r.Plan.Protocols, func(o *properties.Outcome, name string) bool { return o != nil && o.Protocol == name }):
		return nil, errors.New("its campaigns are not those of its plan")
	}
	for _, o := range r.Campaigns {
		share, whole := r.Share(r.Plan.Runs), !o.Stopped && o.Failure == nil && r.Plan.Time == 0
		if o.Executions < 0 || o.Executions > share || whole && o.Executions != share {
			return nil, fmt.Errorf("it has %d executions of %s, where its share is %d", o.Executions, o.Protocol, share)
		}
	}
	return r, nil
}
