package graphfile

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

// Usual names for the columns of an edge's ends, once filler such as "node" and "_id" is gone.
var (
	endNames = [][2]string{
		{"source", "target"}, {"from", "to"}, {"src", "dst"}, {"src", "dest"}, {"src", "tgt"}, {"src", "trg"},
		{"source", "destination"}, {"source", "dest"}, {"source", "sink"}, {"origin", "destination"}, {"origin", "dest"},
		{"start", "end"}, {"tail", "head"}, {"parent", "child"}, {"sender", "receiver"}, {"sender", "recipient"},
	}
	filler    = regexp.MustCompile(`node|vertex|name|id$|^id|[^\pL\d]`)
	nodeWord  = regexp.MustCompile(`node|vertex|id |^ (?:source|src|origin|from|u) $`)
	nonLetter = regexp.MustCompile(`[^\pL\d]+`)
)

// endColumns finds the columns named like the ends of an edge. sure is false for names that
// nodes have too: u and v, or a pair such as city1 and city2.
func endColumns(cells []string) (ends [2]int, found, sure bool) {
	bare, words := make([]string, len(cells)), make([]string, len(cells))
	for i, cell := range cells {
		bare[i] = filler.ReplaceAllString(strings.ToLower(cell), "")
		words[i] = " " + strings.TrimSpace(nonLetter.ReplaceAllString(strings.ToLower(cell), " ")) + " "
	}
	// Further right, a pair such as start and end is more likely two dates than two nodes.
	placed := func(i, j int) bool { return min(i, j) >= 0 && (min(i, j) < 2 || nodeWord.MatchString(words[i])) }
	for _, pair := range endNames {
		if ends = [2]int{slices.Index(bare, pair[0]), slices.Index(bare, pair[1])}; placed(ends[0], ends[1]) {
			return ends, true, true
		}
	}
	// One word apart, as in "from_city, to_city", or one digit.
	for _, pair := range slices.Concat(endNames, [][2]string{{"u", "v"}, {"a", "b"}, {"1", "2"}}) {
		from, to := " "+pair[0]+" ", " "+pair[1]+" "
		if pair[0] == "1" {
			from, to = "1 ", "2 "
		}
		for i, name := range words[:min(len(words), 8)] {
			j := slices.Index(words, strings.Replace(name, from, to, 1))
			if placed(i, j) && strings.Contains(name, from) && (len(name) > len(" a1 ") || name == " u ") {
				return [2]int{i, j}, true, len(pair[0]) > 1
			}
		}
	}
	return [2]int{0, 1}, false, false
}

// numeric is isNumber for a cell, where a comma may be the decimal mark.
func numeric(cell string) bool {
	return strings.ContainsAny(cell, "0123456789") && isNumber(strings.ReplaceAll(cell, ",", ""))
}

// isHeader tells whether the first of rows names the columns of the others.
func isHeader(rows []row) bool {
	names, rest := rows[0].cells, rows[1:]
	if len(names) < 2 || hasNumber(rows[0]) || strings.HasPrefix(names[len(names)-1], "{") {
		return false
	}
	ends, found, sure := endColumns(names)
	if sure || len(names) > 2 && hasWeight(names) {
		return true
	}
	if len(rest) == 0 || len(rest[0].cells) < 2 || slices.ContainsFunc(rest, func(r row) bool {
		return len(r.cells) > 1 && !slices.Equal(r.cells, names) && slices.ContainsFunc(r.cells[:2], func(id string) bool {
			return id == names[ends[0]] || id == names[ends[1]]
		})
	}) {
		return false // its ends are nodes of other edges
	}
	for i, cell := range rest[0].cells[:min(len(names), len(rest[0].cells))] {
		if i >= 2 && numeric(cell) && !isNumber(names[i]) {
			return true
		}
	}
	stem := func(s string) string { return strings.TrimRight(s, "0123456789") }
	unnamed := slices.Contains([]string{"V1 V2", "X1 X2"}, names[0]+" "+names[1]) // R's names for a matrix's columns
	return numbered(rest) || (found || unnamed) && stem(names[ends[0]]) != stem(rest[0].cells[0])
}

func hasWeight(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, "weight") })
}

func hasNumber(r row) bool { return slices.ContainsFunc(r.cells, numeric) }

// numbered is true if all rows start with two numbers.
func numbered(rows []row) bool {
	return len(rows) > 0 && !slices.ContainsFunc(rows, func(r row) bool {
		return len(r.cells) < 2 || !numeric(r.cells[0]) || !numeric(r.cells[1])
	})
}

// skipTitle drops the lines of prose above a table.
func skipTitle(rows []row, separator byte) []row {
	const longest = 10
	for i, r := range rows[:min(len(rows), longest)] {
		if numbered(rows[i : i+1]) {
			break
		}
		// A row above may be an edge if it is as wide, and has a number just when the last row has.
		edgeAbove := slices.ContainsFunc(rows[:i], func(t row) bool {
			return len(t.cells) == len(r.cells) && hasNumber(t) == hasNumber(rows[len(rows)-1])
		})
		if _, _, sure := endColumns(r.cells); sure && isHeader(rows[i:]) && (!edgeAbove || numbered(rows[i+1:])) {
			return rows[i:]
		}
	}
	for i := 0; i < longest && len(rows) > 1 && !numeric(rows[0].cells[0]); i++ {
		width, last := len(rows[0].cells), rows[len(rows)-1:]
		lone := width == 1 && separator != ' ' && strings.ContainsAny(rows[0].cells[0], " =") // or Excel's sep=;
		if !lone && (width == len(last[0].cells) || !numbered(last) && !isHeader(rows[1:]) || isHeader(rows) && separator != ' ') {
			break
		}
		rows = rows[1:]
	}
	return rows
}

// headerEnds picks the ends' columns from a header: by name, else the first two that have a name
// and are not the weight. guessed is true if that leaves others that might have been meant.
func headerEnds(names []string, weight int) (ends [2]int, guessed bool, err error) {
	if ends, found, _ := endColumns(names); found && ends[0] != weight && ends[1] != weight {
		return ends, false, nil
	}
	var free []int
	for i, name := range names {
		if name != "" && i != weight {
			free = append(free, i)
		}
	}
	if len(free) < 2 || len(free) > 2 && rowNumber.MatchString(names[free[0]]) {
		return ends, false, errors.New("cannot tell which two columns hold the nodes; name them source and target")
	}
	return [2]int{free[0], free[1]}, len(free) > 2, nil
}

var rowNumber = regexp.MustCompile(`(?i)^(?:edge|link|row)?[ _]?(?:id|index|no\.?|number)?$`)
