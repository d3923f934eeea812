package report

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/turnstile/properties"
)

// Merge adds up the result files at these paths. A folder stands for every shard-*.json below it.
// They must be all the shards of one plan, each once, and written by this version of the program.
func Merge(turnstile string, paths []string) (*Results, error) {
	files, err := shardFiles(paths)
	if err != nil {
		return nil, err
	}
	var first, sum *Results
	seen := map[int64]string{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		r, err := parseResults(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		if first == nil {
			first, sum = r, NewResults(r.Turnstile, r.Plan, Shard{})
			for _, name := range r.Plan.Protocols {
				sum.Campaigns = append(sum.Campaigns, &properties.Outcome{Protocol: name})
			}
		}
		if r.origin() != first.origin() || len(r.Campaigns) != len(sum.Campaigns) {
			return nil, fmt.Errorf("the shards are of different campaigns:\n  %s is %s\n  %s is %s", files[0], first.origin(), file, r.origin())
		} else if other, repeated := seen[r.Index]; repeated {
			return nil, fmt.Errorf("shard %d of %d is given twice: %s and %s", r.Index, r.Count, other, file)
		}
		seen[r.Index] = file
		for i, o := range r.Campaigns {
			sum.Campaigns[i].Merge(o)
		}
	}
	if sum.merged = first.Count; int64(len(seen)) < first.Count {
		return nil, fmt.Errorf("%d of the %d shards are here; missing: %s", len(seen), first.Count, missing(seen, first.Count))
	} else if sum.Turnstile != turnstile {
		return nil, fmt.Errorf("the shards were run by turnstile %s, and this is %s; merge them with the version that ran them", sum.Turnstile, turnstile)
	}
	return sum, nil
}

func shardFiles(paths []string) (files []string, err error) {
	for _, given := range paths {
		info, err := os.Stat(given)
		if err != nil {
			return nil, err
		} else if !info.IsDir() {
			files = append(files, given)
			continue
		}
		before := len(files)
		err = fs.WalkDir(os.DirFS(given), ".", func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			if isShard, _ := filepath.Match("shard-*.json", entry.Name()); isShard && !entry.IsDir() {
				files = append(files, filepath.Join(given, path))
			}
			return nil
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", given, err)
		} else if len(files) == before {
			return nil, fmt.Errorf("%s has no shard-*.json", given)
		}
	}
	return files, nil
}

func missing(seen map[int64]string, count int64) string {
	const shown = 10
	var names []string
	for i := int64(1); i <= count && len(names) <= shown; i++ {
		if _, here := seen[i]; !here {
			names = append(names, fmt.Sprintf("%d/%d", i, count))
		}
	}
	if len(names) > shown {
		names[shown] = "..."
	}
	return strings.Join(names, ", ")
}
