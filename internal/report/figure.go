package report

import (
	"bytes"
	"fmt"
	"html/template"
	"image/color"
	"math"
	"slices"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A PDF would otherwise record the time, and list its fonts in any order.
func init() {
	fpdf.SetDefaultCreationDate(time.Unix(0, 0).UTC())
	fpdf.SetDefaultModificationDate(time.Unix(0, 0).UTC())
	fpdf.SetDefaultCatalogSort(true)
}

// figure is written as figures/NAME.svg and figures/NAME.pdf, and its data as a table.
type figure struct {
	Name, Title, Caption string
	Wide                 bool
	SVG                  template.HTML

	height vg.Length
	draw   func(draw.Canvas)
	data   *table
}

var formats = []string{"svg", "pdf"}

func (f *figure) render(format string) ([]byte, error) {
	width := 4.6 * vg.Inch
	if f.Wide {
		width = 7.4 * vg.Inch
	}
	canvas, err := draw.NewFormattedCanvas(width, f.height, format)
	if err != nil {
		return nil, err
	}
	const margin = 6
	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Rectangle.Path())
	f.draw(draw.Crop(page, margin, -margin, margin, -margin))
	var b bytes.Buffer
	if _, err = canvas.WriteTo(&b); format == "svg" { // vgsvg has escaped the text
		f.SVG = template.HTML(b.Bytes()[bytes.Index(b.Bytes(), []byte("<svg")):])
	}
	return b.Bytes(), err
}

// Okabe and Ito's colours, which colour-blind readers can tell apart. The glyphs do that on paper.
var (
	colours = []color.Color{rgb(0x0072b2), rgb(0xd55e00), rgb(0x009e73), rgb(0xcc79a7), rgb(0xe69f00), rgb(0x56b4e9)}
	glyphs  = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.SquareGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.BoxGlyph{}, draw.TriangleGlyph{}}
)

func rgb(c uint32) color.Color { return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255} }

func newPlot(title, x, y string) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, x, y
	p.Title.Padding, p.X.Label.Padding, p.Y.Label.Padding = 6, 3, 8
	p.X.Label.TextStyle.Font.Size, p.Y.Label.TextStyle.Font.Size = 11, 11
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = rgb(0xe4e4e4), rgb(0xe4e4e4)
	p.Add(grid)
	return p
}

// powersOfTen makes an axis logarithmic, from one power of ten to another.
func powersOfTen(a *plot.Axis) {
	least, most := math.Floor(math.Log10(a.Min*.999)), math.Ceil(math.Log10(a.Max*1.001))
	var ticks plot.ConstantTicks
	for power := least; power <= most; power++ {
		label := fmt.Sprintf("1e%.0f", power)
		if most < 5 {
			label = fmt.Sprintf("%.*f", int(max(-power, 0)), math.Pow(10, power))
		}
		ticks = append(ticks, plot.Tick{Value: math.Pow(10, power), Label: label})
	}
	a.Scale, a.Tick.Marker, a.Min, a.Max = plot.LogScale{}, ticks, ticks[0].Value, ticks[len(ticks)-1].Value
}

// atPoints makes an axis logarithmic, with a tick at each x that was run.
func atPoints(a *plot.Axis, xs []float64) {
	slices.Sort(xs)
	var ticks plot.ConstantTicks
	for _, x := range slices.Compact(xs) {
		ticks = append(ticks, plot.Tick{Value: x, Label: fmt.Sprintf("%.0f", x)})
	}
	for i := 1; len(ticks) > 7 && i < len(ticks); i += 2 {
		ticks[i].Label = ""
	}
	a.Scale, a.Tick.Marker, a.Min, a.Max = plot.LogScale{}, ticks, a.Min/1.1, a.Max*1.1
}

// fromZero makes an axis linear, with up to eight round steps.
func fromZero(a *plot.Axis) {
	unit := math.Pow(10, math.Floor(math.Log10(a.Max/8)))
	steps := []float64{unit, 2 * unit, 5 * unit, 10 * unit}
	step := steps[slices.IndexFunc(steps, func(step float64) bool { return 8*step >= a.Max })]
	var ticks plot.ConstantTicks
	for i := range int(a.Max/step) + 2 {
		ticks = append(ticks, plot.Tick{Value: float64(i) * step, Label: fmt.Sprintf("%.4g", float64(i)*step)})
	}
	a.Tick.Marker, a.Min, a.Max = ticks, 0, ticks[len(ticks)-1].Value
}

// role says how a curve is drawn.
type role int

const (
	measured role = iota // solid, with a glyph at each run
	bound                // dashed, in the colour of what it bounds
	baseline             // dotted and black
)

type curve struct {
	name   string
	role   role
	colour int
	points plotter.XYs
}

// chart is curves over a logarithmic x.
type chart struct {
	x, y   string
	logY   bool
	curves []curve
}

// add extends the curve of this name, or begins it.
func (c *chart) add(name string, role role, colour int, x, y float64) {
	i := slices.IndexFunc(c.curves, func(old curve) bool { return old.name == name })
	if i < 0 {
		i, c.curves = len(c.curves), append(c.curves, curve{name: name, role: role, colour: colour})
	}
	c.curves[i].points = append(c.curves[i].points, plotter.XY{X: x, Y: y})
}

// figure puts the legend below the axes, in two columns, where it hides nothing.
func (c *chart) figure(name, title, caption string) *figure {
	p, legendHeight := newPlot(title, c.x, c.y), vg.Length((len(c.curves)+1)/2*12)
	var xs []float64
	data := &table{Name: name, Columns: []column{{"curve", "l"}, {c.x, "r"}, {c.y, "r"}}}
	legends := [2]plot.Legend{plot.NewLegend(), plot.NewLegend()}
	for i, curve := range c.curves {
		line := &plotter.Line{XYs: curve.points, LineStyle: draw.LineStyle{Color: colours[curve.colour], Width: 1.2}}
		marks := []plot.Thumbnailer{line}
		switch p.Add(line); curve.role {
		case measured:
			dots := &plotter.Scatter{XYs: curve.points, GlyphStyle: draw.GlyphStyle{Color: line.Color, Radius: 2.6, Shape: glyphs[curve.colour]}}
			p.Add(dots)
			marks = append(marks, dots)
		case bound:
			line.Dashes = []vg.Length{5, 3}
		case baseline:
			line.Color, line.Dashes = color.Black, []vg.Length{1.2, 2}
		}
		legends[i%2].Add(curve.name, marks...)
		for _, point := range curve.points {
			data.add(curve.name, point.X, point.Y)
			xs = append(xs, point.X)
		}
	}
	if atPoints(&p.X, xs); c.logY {
		powersOfTen(&p.Y)
	} else {
		fromZero(&p.Y)
	}
	return &figure{Name: name, Title: title, Caption: caption, data: data, height: 3.2*vg.Inch + legendHeight, draw: func(page draw.Canvas) {
		size := page.Size()
		p.Draw(draw.Crop(page, 0, 0, legendHeight+6, 0))
		for i, legend := range legends {
			legend.Left, legend.Top, legend.Padding, legend.TextStyle.Font.Size = true, true, 2, 9.5
			legend.Draw(draw.Crop(page, 16+vg.Length(i)*size.X*.47, 0, 0, legendHeight-size.Y))
		}
	}}
}

// closestFigure has a line for each bound, with a dot at the share of it that the closest run used.
func closestFigure(list []closest) *figure {
	list = slices.DeleteFunc(slices.Clone(list), func(c closest) bool { return c.Measured == 0 })
	if len(list) == 0 {
		return nil
	}
	const title = "The run that came closest to each bound"
	p := newPlot(title, "measured cost / bound", "")
	var names []string
	dots := &plotter.Scatter{GlyphStyle: draw.GlyphStyle{Color: colours[0], Radius: 3, Shape: glyphs[0]}}
	for _, c := range slices.Backward(list) {
		dots.XYs, names = append(dots.XYs, plotter.XY{X: c.Ratio(), Y: float64(len(names))}), append(names, c.What+" ("+c.Claim+")")
	}
	limit := plotter.XYs{{X: 1, Y: -.6}, {X: 1, Y: float64(len(list)) - .4}}
	p.Add(&plotter.Line{XYs: limit, LineStyle: draw.LineStyle{Color: colours[1], Width: 1, Dashes: []vg.Length{5, 3}}}, dots)
	p.NominalY(names...)
	most := p.X.Max
	powersOfTen(&p.X)
	p.X.Max, p.Y.Tick.Label.Font.Size = 1.5*most, 9.5
	return &figure{Name: "closest", Title: title, Wide: true, height: vg.Length(70 + 13*len(list)), draw: p.Draw,
		Caption: "A dot on the dashed line is a bound that some run met or nearly met. One far to the left is a bound whose derived constant is loose, so that passing it says little."}
}
