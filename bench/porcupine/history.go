package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"

	"github.com/anishathalye/porcupine"
)

type kind int

const (
	read kind = iota
	appendTo
	replace
	swap      // a replaceIf that answered true
	miss      // one that answered false
	maybeSwap // one whose outcome is unknown
)

// A call has its messages as numbers, and its conversation numbered from 0.
type call struct {
	kind           kind
	conversation   int
	messages, seen []int32
}

type line struct {
	Op, User, Session, Outcome string
	Messages, Expected         []string
	Last                       *int
	Result                     json.RawMessage
	Start, End                 int64
}

type reader struct {
	tokens        map[string]int32
	conversations map[[2]string]int
}

// load reads a history whose messages are bare strings.
func load(path string) ([]porcupine.Operation, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r := reader{map[string]int32{}, map[[2]string]int{}}
	var history []porcupine.Operation
	for decoder := json.NewDecoder(file); decoder.More(); {
		var l line
		if err := decoder.Decode(&l); err != nil {
			return nil, err
		}
		if l.Outcome == "failed" || (l.Outcome == "unknown" && l.Op == "history") {
			continue
		}
		if l.Outcome == "unknown" {
			l.End = math.MaxInt64
		}
		c, err := r.call(l)
		if err != nil {
			return nil, err
		}
		history = append(history, porcupine.Operation{Input: c, Call: l.Start, Return: l.End})
	}
	return history, nil
}

func (r reader) call(l line) (*call, error) {
	key := [2]string{l.User, l.Session}
	if _, known := r.conversations[key]; !known {
		r.conversations[key] = len(r.conversations)
	}
	c := &call{conversation: r.conversations[key], messages: r.number(l.Messages), seen: r.number(l.Expected)}
	switch {
	case l.Op == "history" && l.Last == nil:
		var result []string
		if err := json.Unmarshal(l.Result, &result); err != nil {
			return nil, err
		}
		c.kind, c.seen = read, r.number(result)
	case l.Op == "append":
		c.kind = appendTo
	case l.Op == "replace" || l.Op == "clear":
		c.kind = replace
	case l.Op == "replaceIf" && l.Outcome == "unknown":
		c.kind = maybeSwap
	case l.Op == "replaceIf" && string(l.Result) == "true":
		c.kind = swap
	case l.Op == "replaceIf":
		c.kind = miss
	default:
		return nil, fmt.Errorf("the model does not cover this %s", l.Op)
	}
	return c, nil
}

func (r reader) number(messages []string) []int32 {
	numbers := make([]int32, len(messages))
	for i, message := range messages {
		number, known := r.tokens[message]
		if !known {
			number = int32(len(r.tokens))
			r.tokens[message] = number
		}
		numbers[i] = number
	}
	return numbers
}
