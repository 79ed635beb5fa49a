// Package flags decides feature flags. A user must land in the same bucket whichever SDK asks.
package flags

import (
	"context"
	"errors"
	"hash/fnv"
	"slices"
)

var (
	ErrEmptyUser  = errors.New("empty-user")
	ErrBadPercent = errors.New("bad-percent")
)

// Flag is one feature, and who gets it.
type Flag struct {
	Key     string   `json:"key"`
	Percent int      `json:"percent"`
	Allow   []string `json:"allow"`
	Deny    []string `json:"deny"`
}

// Decision says whether a flag is on, and why.
type Decision struct {
	On     bool   `json:"on"`
	Reason string `json:"reason"`
}

// Bucket returns 0 to 99: the 32-bit FNV-1a hash of `flag:user` in UTF-8, modulo 100.
func Bucket(flag, user string) (int, error) {
	if user == "" {
		return 0, ErrEmptyUser
	}
	hash := fnv.New32a()
	hash.Write([]byte(flag + ":" + user))
	return int(hash.Sum32() % 100), nil
}

// Evaluate decides whether a flag is on for a user.
func Evaluate(flag Flag, user string) (Decision, error) {
	switch {
	case flag.Percent < 0 || flag.Percent > 100:
		return Decision{}, ErrBadPercent
	case slices.Contains(flag.Deny, user):
		return Decision{On: false, Reason: "denied"}, nil
	case slices.Contains(flag.Allow, user):
		return Decision{On: true, Reason: "allowed"}, nil
	}
	bucket, err := Bucket(flag.Key, user)
	if err != nil {
		return Decision{}, err
	}
	return Decision{On: bucket < flag.Percent, Reason: "rollout"}, nil
}

// Enabled returns the keys of the flags that are on for a user.
func Enabled(ctx context.Context, fetch func(context.Context) ([]Flag, error), user string) ([]string, error) {
	flags, err := fetch(ctx)
	if err != nil {
		return nil, err
	}
	keys := []string{}
	for _, flag := range flags {
		decision, err := Evaluate(flag, user)
		if err != nil {
			return nil, err
		}
		if decision.On {
			keys = append(keys, flag.Key)
		}
	}
	return keys, nil
}
