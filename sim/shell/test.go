package shell

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const maxTestWords = 200 // testWords tries each split of them

func test(c *Call) int {
	args := c.Args
	if c.Name == "[" {
		if len(args) == 0 || args[len(args)-1] != "]" {
			c.r.complain("[: missing `]'")
			return statusUsage
		}
		args = args[:len(args)-1]
	}
	ok, err := c.r.testWords(args)
	if err != nil {
		c.r.complain("%s: %v", c.Name, err)
		return statusUsage
	}
	return statusOf(ok)
}

var binaryOperators = []string{"=", "==", "!=", "<", ">", "-eq", "-ne", "-lt", "-le", "-gt", "-ge"}

// testWords evaluates the arguments of test.
func (r *runner) testWords(args []string) (bool, error) {
	switch {
	case len(args) > maxTestWords:
		return false, fmt.Errorf("too many arguments")
	case len(args) <= 1:
		return len(args) == 1 && args[0] != "", nil
	case len(args) == 3 && slices.Contains(binaryOperators, args[1]):
		return compare(args[0], args[1], args[2])
	}
	for _, joiner := range []string{"-o", "-a"} {
		if i := indexOutsideBrackets(args, joiner); i > 0 {
			left, err := r.testWords(args[:i])
			if err != nil || left == (joiner == "-o") {
				return left, err
			}
			return r.testWords(args[i+1:])
		}
	}
	switch {
	case args[0] == "!":
		ok, err := r.testWords(args[1:])
		return !ok, err
	case args[0] == "(" && args[len(args)-1] == ")":
		return r.testWords(args[1 : len(args)-1])
	case len(args) == 2:
		return r.testUnary(args[0], args[1])
	case len(args) == 3:
		return false, fmt.Errorf("%s: binary operator expected", args[1])
	}
	return false, fmt.Errorf("too many arguments")
}

func indexOutsideBrackets(args []string, joiner string) int {
	depth := 0
	for i, arg := range args[:len(args)-1] {
		switch {
		case arg == "(":
			depth++
		case arg == ")":
			depth--
		case arg == joiner && depth == 0 && i > 0:
			return i
		}
	}
	return -1
}

func (r *runner) testUnary(operator, operand string) (bool, error) {
	file, err := r.system.Files.Stat(r.abs(operand))
	switch operator {
	case "-z":
		return operand == "", nil
	case "-n":
		return operand != "", nil
	case "-v":
		return r.variables[operand].IsSet(), nil
	case "-e", "-r", "-w", "-x":
		return err == nil, nil
	case "-f":
		return err == nil && !file.Folder, nil
	case "-d":
		return file.Folder, nil
	case "-s":
		return file.Folder || file.Size > 0, nil
	case "-L", "-h":
		return false, nil
	}
	return false, fmt.Errorf("%s: unary operator expected", operator)
}

func compare(left, operator, right string) (bool, error) {
	switch operator {
	case "=", "==":
		return left == right, nil
	case "!=":
		return left != right, nil
	case "<":
		return left < right, nil
	case ">":
		return left > right, nil
	}
	var numbers [2]int64
	for i, operand := range []string{left, right} {
		var err error
		if numbers[i], err = strconv.ParseInt(strings.TrimSpace(operand), 10, 64); err != nil {
			return false, fmt.Errorf("%s: integer expression expected", operand)
		}
	}
	a, b := numbers[0], numbers[1]
	answer, known := map[string]bool{"-eq": a == b, "-ne": a != b, "-lt": a < b, "-le": a <= b, "-gt": a > b, "-ge": a >= b}[operator]
	if !known {
		return false, unsupported(operator)
	}
	return answer, nil
}

// testExpr evaluates [[ ... ]].
func (r *runner) testExpr(expr syntax.TestExpr) (bool, error) {
	switch expr := expr.(type) {
	case *syntax.Word:
		value, err := r.literal(expr)
		return value != "", err
	case *syntax.ParenTest:
		return r.testExpr(expr.X)
	case *syntax.UnaryTest:
		word, isWord := expr.X.(*syntax.Word)
		if expr.Op == syntax.TsNot || !isWord {
			ok, err := r.testExpr(expr.X)
			return !ok, err
		}
		operand, err := r.literal(word)
		if err != nil {
			return false, err
		}
		return r.testUnary(expr.Op.String(), operand)
	case *syntax.BinaryTest:
		if expr.Op != syntax.AndTest && expr.Op != syntax.OrTest {
			return r.testBinary(expr)
		}
		if left, err := r.testExpr(expr.X); err != nil || left == (expr.Op == syntax.OrTest) {
			return left, err
		}
		return r.testExpr(expr.Y)
	}
	return false, unsupported("this test")
}

func (r *runner) testBinary(expr *syntax.BinaryTest) (bool, error) {
	x, leftIsWord := expr.X.(*syntax.Word)
	y, rightIsWord := expr.Y.(*syntax.Word)
	if !leftIsWord || !rightIsWord {
		return false, unsupported("this test")
	}
	operator := expr.Op.String()
	if strings.HasPrefix(operator, "-") {
		a, err := r.arithmetic(x)
		if err != nil {
			return false, err
		}
		b, err := r.arithmetic(y)
		if err != nil {
			return false, err
		}
		return compare(strconv.Itoa(a), operator, strconv.Itoa(b))
	}
	left, err := r.literal(x)
	if err != nil {
		return false, err
	}
	switch operator {
	case "=", "==", "!=":
		matched, err := r.matches(y, left)
		return matched != (operator == "!="), err
	case "=~":
		return r.testRegexp(y, left)
	}
	right, err := r.literal(y)
	if err != nil {
		return false, err
	}
	return compare(left, operator, right)
}

// testRegexp matches as =~ does, where quoted parts stand for themselves.
func (r *runner) testRegexp(word *syntax.Word, subject string) (bool, error) {
	expr := ""
	for _, part := range word.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			expr += lit.Value
			continue
		}
		value, err := r.literal(&syntax.Word{Parts: []syntax.WordPart{part}})
		if err != nil {
			return false, err
		}
		switch part.(type) {
		case *syntax.SglQuoted, *syntax.DblQuoted:
			value = regexp.QuoteMeta(value)
		}
		if expr += value; len(expr) > maxPatternBytes {
			return false, errLongPattern
		}
	}
	m, err := r.compilePOSIX(expr, true, false)
	if err != nil {
		return false, err
	}
	var groups []string
	for _, match := range m.findAll(subject, 1) {
		for i := 0; i < len(match); i += 2 {
			groups = append(groups, subject[max(match[i], 0):max(match[i+1], 0)])
		}
	}
	return len(groups) > 0, r.set("BASH_REMATCH", list(groups))
}
