package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxFileSize is the size in bytes past which a scenario or counterexample file is refused.
const maxFileSize = 1 << 30

// readText reads a file as UTF-8, or as its byte order mark says.
func readText(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	tooLarge := fmt.Errorf("%s: larger than the limit of %d bytes", path, maxFileSize)
	if info, err := f.Stat(); err == nil && info.Size() > maxFileSize {
		return nil, tooLarge
	}
	text, err := io.ReadAll(transform.NewReader(io.LimitReader(f, maxFileSize+1), unicode.BOMOverride(transform.Nop)))
	if len(text) > maxFileSize {
		return nil, tooLarge
	}
	return text, err
}

// embedded drops from a field's path the Go structs that the file does not show.
var embedded = strings.NewReplacer("Counterexample.", "", "Run.", "")

// decodeStrict decodes exactly one JSON value with no unknown field, and words the errors for people.
func decodeStrict[T any](text []byte, into *T) error {
	d := json.NewDecoder(bytes.NewReader(text))
	d.DisallowUnknownFields()
	line := func(offset int64) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }
	var syntax *json.SyntaxError
	var mistyped *json.UnmarshalTypeError
	switch err := d.Decode(into); {
	case errors.As(err, &syntax):
		return fmt.Errorf("line %d: not JSON: %v", line(syntax.Offset), syntax)
	case errors.As(err, &mistyped) && mistyped.Field == "":
		return fmt.Errorf("expected a JSON object, not %s", mistyped.Value)
	case errors.As(err, &mistyped):
		return fmt.Errorf("field %s cannot hold %s", embedded.Replace(mistyped.Field), mistyped.Value)
	case err == io.EOF:
		return errors.New("the file is empty")
	case err == io.ErrUnexpectedEOF:
		return fmt.Errorf("line %d: the file ends too soon", line(int64(len(text))))
	case err != nil:
		return errors.New(strings.TrimPrefix(err.Error(), "json: "))
	}
	if rest := bytes.TrimLeft(text[d.InputOffset():], " \t\r\n"); len(rest) > 0 {
		return fmt.Errorf("line %d: text after the end of the JSON object", line(int64(len(text)-len(rest))))
	}
	return nil
}

var (
	innermost = regexp.MustCompile(`[\[{][^\[\]{}]*[\]}]`)
	lineBreak = regexp.MustCompile(`\n *`)
)

// encodeReadably indents, but keeps each innermost list or object on one line. JSON strings hold
// no raw line break, so their text is safe.
func encodeReadably[T any](value T) ([]byte, error) {
	text, err := json.MarshalIndent(value, "", "  ")
	text = innermost.ReplaceAllFunc(text, func(m []byte) []byte {
		return lineBreak.ReplaceAll(bytes.ReplaceAll(m, []byte(",\n"), []byte(", \n")), nil)
	})
	return append(text, '\n'), err
}
