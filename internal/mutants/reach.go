package main

import (
	"path"
	"regexp"
	"strings"
)

// reaches says which protocols' campaigns a mutant faces. The first rule that matches its path and
// line decides. Leaving a protocol out can only make a mutant harder to kill.
var reaches = []struct {
	where     *regexp.Regexp
	protocols string
}{
	{regexp.MustCompile(`^dist/megamerger/`), "mega-merger"},
	{regexp.MustCompile(`^dist/yoyo/`), "yo-yo yo-yo-unpruned"},
	{regexp.MustCompile(`^seq/iterations\.go`), "iterated adaptive"},
	{regexp.MustCompile(`/apps/estimate\.go`), "tokens estimate"},
	{regexp.MustCompile(`/apps/names\.go|n\.count\(`), "names"},
	{regexp.MustCompile(`/apps/routing\.go`), "routing"},
	{regexp.MustCompile(`/apps/nca\.go`), "nca"},
	{regexp.MustCompile(`/apps/distance\.go`), "distance"},
	{regexp.MustCompile(`/apps/|(?i)application|LeavesOnly`), "tokens estimate names ancestry routing nca distance"},
	{regexp.MustCompile(`^model/(arithmetic|constants|iteration|terms)\.go`), "basic iterated adaptive trivial tokens estimate"},
	{regexp.MustCompile(``), "basic iterated adaptive"},
}

func protocols(m *mutant) []string {
	text := m.source.text
	line, _, _ := strings.Cut(text[strings.LastIndexByte(text[:m.from], '\n')+1:], "\n")
	for _, rule := range reaches {
		if rule.where.MatchString(m.source.path + " " + line) {
			return strings.Fields(rule.protocols)
		}
	}
	return nil
}

// testedBy names the package whose tests must notice that a check has gone.
func testedBy(m *mutant) []string {
	if dir := path.Dir(m.source.path); dir != "invariants/apps" && m.source.path != "reduce/outputs.go" {
		return []string{dir}
	}
	return []string{"properties/apps"}
}
