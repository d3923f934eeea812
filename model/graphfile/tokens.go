package graphfile

import (
	"fmt"
	"io"
	"strings"
	"text/scanner"
)

// tokens reads the words, strings and punctuation of GML and DOT, one ahead. Line comments start
// with # or //, and block comments are as in C.
type tokens struct {
	scanner scanner.Scanner
	kind    rune   // scanner.Ident for a word, '"' for a string, scanner.EOF, or a mark itself
	text    string // a string is without its quotes
	line    int
	inWord  func(c rune, i int) bool
	escapes bool // whether a backslash keeps the next character from ending a string

	inString, escaped, closed bool
}

func newTokens(r io.Reader, inWord func(rune, int) bool, escapes bool) *tokens {
	t := &tokens{inWord: inWord, escapes: escapes}
	t.scanner.Init(r)
	t.scanner.Mode = scanner.ScanIdents | scanner.ScanComments | scanner.SkipComments
	t.scanner.Error = func(*scanner.Scanner, string) {} // the grammar meets whatever is wrong
	t.scanner.IsIdentRune = t.continues
	return t
}

// continues has the scanner take a string as one identifier, since its own strings are Go's.
func (t *tokens) continues(c rune, i int) bool {
	switch {
	case c == scanner.EOF:
		return false
	case i == 0:
		t.inString, t.escaped, t.closed = c == '"', false, false
		return t.inString || t.inWord(c, 0)
	case !t.inString:
		return t.inWord(c, i)
	case t.closed:
		return false
	}
	t.closed = c == '"' && !t.escaped
	t.escaped = t.escapes && c == '\\' && !t.escaped
	return true
}

func (t *tokens) next() {
	for t.kind = t.scanner.Scan(); t.kind == '#'; t.kind = t.scanner.Scan() {
		for t.scanner.Peek() != '\n' && t.scanner.Next() != scanner.EOF {
		}
	}
	t.text, t.line = t.scanner.TokenText(), t.scanner.Line
	if t.kind == scanner.Ident && t.inString {
		if t.kind = scanner.EOF; t.closed {
			t.kind, t.text = '"', t.text[1:len(t.text)-1]
		}
	}
}

// accept passes the next token if it is the given mark.
func (t *tokens) accept(mark rune) bool {
	if t.kind != mark {
		return false
	}
	t.next()
	return true
}

// keyword passes the next token if it is the given word, in any letter case.
func (t *tokens) keyword(word string) bool {
	return strings.EqualFold(t.text, word) && t.accept(scanner.Ident)
}

func (t *tokens) unexpected(b *builder, want string) error {
	if b.line = t.line; t.kind == scanner.EOF {
		return errTruncated
	}
	return fmt.Errorf("expected %s, found %s", want, quote(t.text))
}
