package main

import "github.com/anishathalye/porcupine"

// A state is a node in the trie of all lists that some call of the conversation
// returned or expected. So a read and an equality test each compare two
// pointers, and all lists that no call can tell apart are the one state unread.
type state struct {
	id       uint64
	children []edge
}

type edge struct {
	token int32
	to    *state
}

var unread = &state{}

func (s *state) follow(tokens []int32) *state {
	for _, token := range tokens {
		s = s.child(token)
	}
	return s
}

func (s *state) child(token int32) *state {
	for _, e := range s.children {
		if e.token == token {
			return e.to
		}
	}
	return unread
}

type trie struct {
	root *state
	size uint64
}

func (t *trie) add(tokens []int32) *state {
	s := t.root
	for _, token := range tokens {
		next := s.child(token)
		if next == unread {
			t.size++
			next = &state{id: t.size * 0x9e3779b97f4a7c15}
			s.children = append(s.children, edge{token, next})
		}
		s = next
	}
	return s
}

// A step is a call with its lists looked up.
type step struct {
	*call
	root, seen, written *state
}

// partition splits by conversation, and builds the trie of each.
func partition(history []porcupine.Operation) [][]porcupine.Operation {
	var parts [][]porcupine.Operation
	var tries []*trie
	for _, operation := range history {
		c := operation.Input.(*call)
		if c.conversation == len(parts) {
			parts = append(parts, nil)
			tries = append(tries, &trie{root: &state{id: 1}})
		}
		t := tries[c.conversation]
		operation.Input = &step{call: c, root: t.root, seen: t.add(c.seen)}
		parts[c.conversation] = append(parts[c.conversation], operation)
	}
	for _, part := range parts {
		for _, operation := range part {
			s := operation.Input.(*step)
			s.written = s.root.follow(s.messages)
		}
	}
	return parts
}

// next is the default conversation contract. A call with an unknown outcome
// never ends, so one that had no effect can come last.
func next(before, input, _ any) (bool, any) {
	s := input.(*step)
	held := before.(*state)
	if held == nil {
		held = s.root
	}
	switch s.kind {
	case read:
		return held == s.seen, held
	case appendTo:
		return true, held.follow(s.messages)
	case replace:
		return true, s.written
	case miss:
		return held != s.seen, held
	default:
		if held == s.seen {
			return true, s.written
		}
		return s.kind == maybeSwap, held
	}
}

var model = porcupine.Model{
	Partition: partition,
	Init:      func() any { return (*state)(nil) },
	Step:      next,
	Hash:      func(s any) uint64 { return s.(*state).id },
}
