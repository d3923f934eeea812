package graphfile

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/turnstile/model"
)

// describe lists the names in node order, the edges, the weight used and the attributes passed over.
func describe(f *File) string {
	g := f.Graph
	var names, edges []string
	for v := range model.NodeID(g.Nodes) {
		names = append(names, g.Name(v))
	}
	for _, e := range g.Edges {
		edges = append(edges, fmt.Sprintf("%s-%s:%v", g.Name(e.A), g.Name(e.B), e.Weight))
	}
	return strings.TrimRight(strings.Join([]string{
		strings.Join(names, ","), strings.Join(edges, " "), f.Weight, strings.Join(f.PassedOver, ","),
	}, " | "), " |")
}

const (
	abc      = "a,b,c | a-b:2 b-c:3.5"
	numbers  = "1,2,3 | 1-2:2 2-3:3.5"
	abcPlain = "a,b,c | a-b:1 b-c:1"
)

var fixtures = []struct{ name, text, weight, want string }{
	{"blanks", "a b 2\n  b \t c 3.5 \n", "", abc + " | column 3"},
	{"no weights", "b c\na b", "", abcPlain},
	{"comments", "# x, y\n% z\n\na b 2 # why\n// w\nb c 3.5\n", "", abc + " | column 3"},
	{"fourth column", "a b 9 2\nb c 9 3.5\n", "column 4", abc + " | column 4 | column 3"},
	{"header", "Source,Target,Type,Id,Weight\na,b,x,0,2\nb,c,x,1,3.5\n", "", abc + " | Weight"},
	{"header, no weight", "from,to,km\na,b,2\nb,c,3.5\n", "", abcPlain + " |  | km"},
	{"header, named weight", "here,there,km,weight\na,b,2,7\nb,c,3.5,7\n", "KM", abc + " | km | weight"},
	{"header, any order", "weight,to_city,from_city\n2,a,b\n3.5,b,c\n", "", abc + " | weight"},
	{"header, weight first", "weight,x,y\n2,a,b\n3.5,b,c\n", "", abc + " | weight"},
	{"R's default header", "\"V1\",\"V2\"\n\"a\",\"b\"\n\"b\",\"c\"\n", "", abcPlain},
	{"nodes like R's header", "V1,V2\nV3,V4\n", "", "V1,V2,V3,V4 | V1-V2:1 V3-V4:1"},
	{"header, text only", "city1,city2\na,b\nb,c\n", "", abcPlain},
	{"header with dates", "caller,callee,start,end\na,b,1,2\nb,c,3,4\n", "", abcPlain + " |  | end,start"},
	{"header, ends last", "road,kind,start_node,end_node\nx,y,a,b\nz,y,b,c\n", "", abcPlain},
	{"header like the first edge", "a,b,weight\na,b,2\nb,c,3.5\n", "", abc + " | weight"},
	{"header over numbers", "x y\n1 2\n2 3\n", "", "1,2,3 | 1-2:1 2-3:1"},
	{"header in a comment", "# source, target, time, weight\n1,2,9,2\n2,3,9,3.5\n", "", numbers + " | weight | time"},
	{"header repeated", "from,to\na,b\nfrom,to\nb,c\n", "", abcPlain},
	{"names like a header", "node1,node2\nnode2,node3\n", "", "node1,node2,node3 | node1-node2:1 node2-node3:1"},
	{"nodes called source and target", "source target 2\na target 1\n", "", "a,source,target | a-target:1 source-target:2 | column 3"},
	{"pandas index", ",x,y,weight\n0,a,b,2\n1,b,c,3.5\n", "", abc + " | weight"},
	{"R row names", "\"from\" \"to\" \"weight\"\n\"1\" \"a\" \"b\" 2\n\"2\" \"b\" \"c\" 3.5\n", "", abc + " | weight"},
	{"title and empty rows", "Roads, 2024\n,,\nfrom,to,weight,\na,b,2,\n,,\nb,c,3.5,\n", "", abc + " | weight"},
	{"title over numbers", "Some roads that we measured\n1 2 2\n2 3 3.5\n", "", numbers + " | column 3"},
	{"decimal comma", "from;to;weight\na;b;2\nb;c;3,5\n", "", abc + " | weight"},
	{"decimal comma, blanks", "a b 2,0\nb c 3,5\n", "", abc + " | column 3"},
	{"tabs", "New York\tSt. Paul, MN\t2\n", "", "New York,St. Paul, MN | New York-St. Paul, MN:2 | column 3"},
	{"aligned tabs", "1\t\t2\t2\n2\t\t3\t3.5\n", "", numbers + " | column 3"},
	{"quotes", "from,to,note\n\"a, \"\"x\"\"\",b,\"two\nlines\"\n12\",b,\n", "", `12",a, "x",b | 12"-b:1 a, "x"-b:1`},
	{"hashtags", "from,to\n#a,#b\n", "", "#a,#b | #a-#b:1"},
	{"networkx", "a b {'weight': 2, 'n': 'x, y', 'hops': 4}\nb c {'weight': np.float64(3.5)}\nc d {}\n", "", "a,b,c,d | a-b:2 b-c:3.5 c-d:1 | weight | hops"},
	{"whole numbers as floats", "1.0 2.000e+00 2\n2 3.0 3.5\n", "", numbers + " | column 3"},
	{"accents spelled two ways", "\u00e9 a\ne\u0301 b\n", "", "a,b,é | a-é:1 b-é:1"},
	{"Excel's separator line", "sep=;\na;b;2\nb;c;3.5\n", "", abc + " | column 3"},
	{"two header rows", "Ends,,Values\nfrom,to,weight\na,b,2\nb,c,3.5\n", "", abc + " | weight"},
	{"old Mac lines", "a b\rb c\r", "", abcPlain},
	{"algs4", "4\n2\n0 1 2\n1 2 3.5\n", "", "0,1,2,3 | 0-1:2 1-2:3.5 | column 3"},
	{"algs4, no edges", "1\n0\n", "", "0"},
	{"counts on one line", "4 2\n1 2 2\n2 3 3.5\n", "", "1,2,3,4 | 1-2:2 2-3:3.5 | column 3"},
	{"integer order", "10 9\n-3 100000000000000000000\n-20 9\n", "", "-20,-3,9,10,100000000000000000000 | -20-9:1 -3-100000000000000000000:1 9-10:1"},
	{"text order", "10 9\n9 x\n09 9\n", "", "09,10,9,x | 09-9:1 10-9:1 9-x:1"},
	{"gaps", "500 7\n7 64\n", "", "7,64,500 | 7-64:1 7-500:1"},

	{"DIMACS arcs", "c hello\np sp 3 3\na 1 2 2\na 2 1 4\na 2 3 3.5\n", "", numbers + " | arc length"},
	{"DIMACS edges", "P EDGE 3 2\nn 1 5\nE 1 2\n", "", "1,2,3 | 1-2:1"},
	{"DIMACS flow", "p min 2 1\nn 1 4\na 1 2 0 9 2\n", "", "1,2 | 1-2:2 | arc length"},
	{"PACE", "p tw 3 1\n1 2\n", "", "1,2,3 | 1-2:1"},

	{"matrix", "%%MatrixMarket matrix coordinate real general\n% x\n3 3 3\n1 1 9\n2 1 2\n2 3 .35e1\n", "", numbers + " | entry value"},
	{"matrix pattern", "%MatrixMarket MATRIX Coordinate Pattern Symmetric\n3 3 1\n2 1\n", "", "1,2,3 | 1-2:1"},
	{"matrix array", "%%MatrixMarket matrix array real symmetric\n3 3\n0\n2\n0\n0\n3.5\n0\n", "", numbers + " | entry value"},
	{"matrix skew", "%%MatrixMarket matrix array real skew-symmetric\n2 2\n4\n", "", "1,2 | 1-2:-4 | entry value"},

	{"GML", `Creator "x [" # note
		graph [ edge [ source 1 target 2 weight 2 value 8 graphics [ weight 9 ] ] edge [ source 3 target 2 weight 3.5E+0 ]
		node [ id 3 label "c" ] node [ id 1 label "&#97;" ] NODE [ id 2 label "b" ] ]`, "", abc + " | weight | value"},
	{"GML repeated labels", `graph[node[id 1 label "x"]node[id 2 label "x"]node[id 3 label "c:\"]node[id 4]]`, "", `1,2,c:\,4`},
	{"GML labels that still clash", `graph[node[id 1 label "x"]node[id 2 label "x"]node[id 3 label "1"]]`, "", "1,2,3"},

	{"GraphML", `<?xml version="1.0" encoding="ISO-8859-1"?><graphml xmlns="http://graphml.graphdrawing.org/xmlns">
		<key id="w" for="edge" attr.name="weight"><default>2</default></key><key id="l" for="node" attr.name="label"/>
		<key id="k" for="edge" attr.name="km"/><graph><node id="n0"><data key="l">a</data></node>
		<node id="n1"><data key="y"><y:Shape><y:NodeLabel>b</y:NodeLabel></y:Shape></data>
		<graph><node id="n2"><data key="l"><![CDATA[c]]></data></node></graph></node>
		<edge source="n0" target="n1"/><edge source="n2" target="n1"><data key="w"> 3.5 </data><data key="k">1</data></edge>
		</graph></graphml>`, "", abc + " | weight | km"},

	{"DOT", "/* { */ STRICT DiGraph \"g\" { rankdir=LR; node [weight=9]\n# 1\n a:p:n->\"b\" [len=1; weight=2] // }\n b -> <c> [weight=35e-1][x] }", "", abc + " | weight | len"},
	{"DOT defaults", `graph { edge [weight=2]; subgraph s { edge [weight=3.5] b -- c } a -- b }`, "", abc + " | weight"},
	{"DOT groups", `graph { subgraph s { a } b -- subgraph s { { c a } } }`, "", abcPlain},
	{"DOT lists", `graph { a, c -- b; "x" + "\"y" [label=<<b>"</b>>]; -1.5 }`, "", `-1.5,a,b,c,x"y | a-b:1 b-c:1`},
	{"DOT chain", `graph{1--2--3[weight=-2]}`, "", "1,2,3 | 1-2:-2 2-3:-2 | weight"},

	{"JSON", `{"links": [{"source": "a", "target": "b", "weight": 2, "x": {"y": 1}}, {"source": "c", "target": "b", "weight": "3.5"}],
		"nodes": [{"id": "c"}, {"id": "a"}, {"id": "b"}]}`, "", abc + " | weight | x.y"},
	{"JSON positions", `{"nodes": [{"name": "a"}, {"name": "b"}, {"name": "c"}], "links": [{"source": 0, "target": 1}, {"source": "c", "target": "b"}]}`, "", abcPlain},
	{"JSON ids and positions", `{"nodes": [{"id": "b"}, {"id": "a"}, {"id": "c"}], "links": [{"source": 0, "target": 1}, {"source": 0, "target": 2}]}`, "", abcPlain},
	{"JSON wrapped", `{"nodes": [{"key": "a"}, {"key": "b"}], "edges": [{"from": "a", "to": {"id": "b"}, "attributes": {"weight": 2}}]}`, "", "a,b | a-b:2 | weight"},
	{"JSON lists", `{"nodes": ["a", "b", "c"], "edges": [["a", "b", 2], ["b", "c", 3.5]]}`, "", abc + " | weight"},
	{"JSON tuples", `{"nodes": [{"id": [0, 0]}, {"id": [0, 1]}], "edges": [{"source": [0, 0], "target": [0, 1]}]}`, "", "[0,0],[0,1] | [0,0]-[0,1]:1"},
}

func TestFormats(t *testing.T) {
	for _, c := range fixtures {
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(c.text)
		if err != nil {
			t.Fatal(err)
		}
		for saved, text := range map[string]string{
			"plain": c.text, "UTF-16": utf16, "BOM and CRLF": "\ufeff" + strings.ReplaceAll(c.text, "\n", "\r\n"),
		} {
			f, err := read(strings.NewReader(text), c.weight)
			if err != nil {
				t.Errorf("%s, %s: %v", c.name, saved, err)
			} else if got := describe(f); got != c.want {
				t.Errorf("%s, %s:\n got %s\nwant %s", c.name, saved, got, c.want)
			}
		}
	}
}

func TestLatin1(t *testing.T) {
	for _, text := range []string{
		"graph [ node [ id 1 label \"K\xf6ln\" ] ]",
		"<?xml version='1.0' encoding='ISO-8859-1'?><graphml><graph><node id='K\xf6ln'/></graph></graphml>",
	} {
		if f, err := read(strings.NewReader(text), ""); err != nil || describe(f) != "Köln" {
			t.Errorf("%q gave %+v, %v", text, f, err)
		}
	}
}

const banner = "%%MatrixMarket matrix coordinate real general\n"

var refusals = []struct{ text, weight, want string }{
	{"", "", "no nodes"},
	{"from,to\n", "", "no nodes"},
	{"\x1f\x8b\x08\x00", "", "line 1: unknown format"},
	{"*Vertices 2\n1 a\n", "", "looks like Pajek"},
	{"0,1,1\n1,0,0\n1,0,0\n", "", "adjacency matrix"},
	{",a,b,c\na,0,1,1\nb,1,0,0\nc,1,0,0\n", "", "adjacency matrix"},
	{"It was a dark night\n", "", `line 1: the weight "a" is not a number`},
	{"person,friend,kind\na,b,old\n", "", "if this line is a header"},
	{"1 2 3\n2 3 NaN\n", "", `line 2: the weight "NaN" is not a finite`},
	{"a b nan\nc d 1\n", "", `line 1: the weight "nan" is not a finite`},
	{"1 2 1e999\n", "", "line 1: the weight \"1e999\" is not a finite"},
	{"1 2 3\n2 3\n", "", "line 2: this line has 2 fields"},
	{"1 2\n2", "", "line 2: an edge needs two nodes"},
	{"from,to,weight\na,b,\n", "", "line 2: the weight is missing"},
	{"from,to\n,b\n", "", "line 2: a node's name is empty"},
	{"from,to\n\"a,b\nc,d\n", "", "line 2: a quote is not closed"},
	{"a b\nK\xf6ln b\n", "", `line 2: the name "K\xf6ln" is not UTF-8`},
	{"a;b;1,234\n", "", "line 1: the comma"},
	{"a;b;1.234\nb;c;1,5\n", "", "line 2: the weights have both"},
	{"id,x,y\n1,2,3\n", "", "line 1: cannot tell which two columns"},
	{"from,to,km\na,b,2\n", "miles", `no edge has an attribute "miles" to weigh by; numeric edge attributes: km`},
	{"a 1\nb {}\n", "", "line 2: an edge needs two nodes"},
	{strings.Repeat("#\n", headSize) + "1 2\n", "", "the first edge must come within"},
	{"a b {}\nb c 3\n", "", "line 2: expected two nodes and then attributes"},
	{"4 3\n1 2\n2 3\n3 4\n", "", "line 1: this may be the numbers"},
	{"person,friend\n" + strings.Repeat("a,b\n", 10), "", `line 1: "person" and "friend" are in no other edge`},
	{"# Nodes: 3 Edges: 3\n1 2\n", "", "line 2: the file is truncated"},
	{"# Nodes: 1000000000 Edges: 3\n1 2\n", "", "line 1: 1000000000 nodes are too many"},
	{"3\n2\n0 1 1\n", "", "line 3: the file is truncated"},
	{"3\n1\n0 1 1\n1 2 1\n", "", "line 2 declares 1"},
	{"3\n1\n0 3 1\n", "", "both 0 and 3"},
	{"3\n1\n0 4 1\n", "", `line 3: "4" is not one of the 3 nodes`},
	{"1000000000\n1\n", "", "line 1: 1000000000 nodes are too many"},
	{"1 2\n" + strings.Repeat("x", maxLine+1), "", "line 2: the line is longer"},

	{"p sp 1000000000 1\n", "", "line 1: 1000000000 nodes are too many"},
	{"p sp 5 99999999999999999999\n", "", "edges are too many"},
	{"c --------\nc Roads", "", "no nodes (read as DIMACS)"},
	{"p sp 3 2\na 1 2 1\n", "", "line 2: the file is truncated"},
	{"p sp 3 1\na 1 2", "", "line 2: expected"},
	{"p edge 3 1\ne 0 1\n", "", `line 2: "0" is not one of`},
	{"e 1 2\ne 2 3\ne 3 4\n", "", `line 1: expected a line "p`},

	{banner, "", "truncated"},
	{banner + "2 2 2\n1 2 1\n", "", "line 3: the file is truncated"},
	{banner + "2 2 1\n1 2 1\n2 1 1\n", "", "line 4: there are more"},
	{banner + "2 2 1\n1 2\n", "", "line 3: an entry"},
	{banner + "2 3 1\n", "", "line 2: the matrix has 2 rows"},
	{banner + "2 2 1\n1 2 -inf\n", "", "line 3: the weight"},
	{banner + "1000000000 1000000000 1\n", "", "line 2: 1000000000 nodes are too many"},
	{"%%MatrixMarket matrix coordinate complex general\n", "", "line 1: complex"},

	{"graph [\nnode [ id 1 ]\n", "", "unexpected end of file"},
	{"graph [\nnode [ label \"x ] ]\n", "", "line 2: unexpected end of file"},
	{"graph [\nnode [ id ] ]", "", `line 2: expected a value for "id"`},
	{"graph [\nnode [ ] ]", "", "line 2: a node has no id"},
	{"graph [ node [ id 1 ]\nnode [ id 1 ] ]", "", "line 2: two nodes have the id"},
	{"graph [ node [ id 1 ]\nedge [ source 1 target 2 ] ]", "", `line 2: an edge uses the node "2"`},
	{"graph [\nedge [ source 1 ] ]", "", "line 2: an edge lacks"},
	{"graph [\nedge [ source 1 target 2 weight +INF ] ]", "", "line 2: the weight"},
	{"graph [ ]\ngraph [ ]", "", "line 2: a second graph"},
	{"graph [" + strings.Repeat(" a [", 1e4), "", "nested more than"},

	{"<graphml><graph>\n<node id='a'/>", "", "line 2: unexpected end of file"},
	{"<graphml>\n</graph>", "", "line 2: element <graphml> closed by </graph>"},
	{"<?xml version='1.0'?>\n<gexf/>", "", "line 2: unknown format"},
	{"<graphml><graph>\n<hyperedge/>", "", "line 2: a hyperedge"},
	{"<graphml><graph/>\n<graph/>", "", "line 2: a second graph"},
	{"<graphml><graph>\n<edge source='a' target='b'><data key='weight'>NaN</data>\n</edge>", "", "line 2: the weight"},
	{"<graphml>" + strings.Repeat("<a>", 1e4), "", "nested more than"},

	{"digraph G\n", "", "unexpected end of file"},
	{"graph {\na -- b", "", "line 2: unexpected end of file"},
	{"graph {\na -- ; }", "", `line 2: expected a name, found ";"`},
	{"graph {\na -- b [\nweight=nan] }", "", "line 3: the weight"},
	{"graph { a }\ngraph { b }", "", "line 2: a second graph"},
	{"graph " + strings.Repeat("{", 1e4), "", "nested more than"},
	{"graph {" + strings.Repeat("a,", 2e4) + "a -- " + strings.Repeat("b,", 2e4) + "b}", "", "edges are too many"},

	{"{\"nodes\": [\n{\"id\": 1}", "", "line 2: unexpected end of file"},
	{"{\"links\": [\n{\"source\": 1, \"target\": 2, \"weight\": NaN}]}", "", "line 2: invalid character 'N'"},
	{"{\"links\": [{\"source\": 1, \"target\": 2},\n{\"source\": 1, \"target\": 2, \"weight\": 1e999}]}", "", "line 2: the weight"},
	{"{\"links\": [\n{\"source\": 1, \"target\": 2}],\n\"nodes\": [{\"id\": 1}]}", "", `line 2: an edge uses the node "2"`},
	{`{"M": 3}`, "", "line 1: unknown format"},
	{`{"M": 3, "parents": [-1, 0, 0], "edges": [[1, 2]]}`, "", "a controller's scenario"},
	{`[1, 2]`, "", "line 1: unknown format"},
	{`{"links": ` + strings.Repeat("[", 1e5), "", "exceeded max depth"},
}

func TestRefusals(t *testing.T) {
	for _, c := range refusals {
		if _, err := read(strings.NewReader(c.text), c.weight); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s:\n got %v\nwant %s", quote(c.text), err, c.want)
		}
	}
}
