package graphfile

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"example.com/turnstile/model"
)

// dotEscaper keeps a name from ending its string or being drawn as an escape such as \N.
var dotEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\x00", `\0`)

// WriteDOT writes every node of g and the given edges, usually a spanning forest, in Graphviz's
// language. Each edge carries its weight, and the leaders have a double outline.
func WriteDOT(w io.Writer, g *model.Graph, edges []model.Edge, leaders []model.NodeID) error {
	leads := make([]bool, g.Nodes)
	for _, v := range leaders {
		leads[v] = true
	}
	out := bufio.NewWriter(w)
	out.WriteString("graph forest {\n")
	for v := range model.NodeID(g.Nodes) {
		name := dotEscaper.Replace(g.Name(v))
		fmt.Fprintf(out, "\t\"%s\"", name)
		if strings.Contains(name, "&") { // Graphviz would draw &lt; as <
			fmt.Fprintf(out, ` [label="%s"]`, strings.ReplaceAll(name, "&", "&amp;"))
		}
		if leads[v] {
			out.WriteString(" [peripheries=2, style=bold]")
		}
		out.WriteString(";\n")
	}
	for _, e := range edges {
		fmt.Fprintf(out, "\t\"%s\" -- \"%s\" [weight=%[3]q, label=%[3]q];\n",
			dotEscaper.Replace(g.Name(e.A)), dotEscaper.Replace(g.Name(e.B)), strconv.FormatFloat(e.Weight, 'f', -1, 64))
	}
	out.WriteString("}\n")
	return out.Flush()
}
