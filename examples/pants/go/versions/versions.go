// Package versions puts release numbers in order.
package versions

import (
	"errors"
	"fmt"
	"slices"
)

// Release is a version, and its major number.
type Release struct {
	Version string `json:"version"`
	Major   int    `json:"major"`
}

func parse(text string) ([]int, error) {
	parts := make([]int, 3)
	if _, err := fmt.Sscanf(text, "%d.%d.%d", &parts[0], &parts[1], &parts[2]); err != nil {
		return nil, errors.New("bad-version")
	}
	return parts, nil
}

// Compare returns -1, 0 or 1.
func Compare(a, b string) (int, error) {
	left, err := parse(a)
	if err != nil {
		return 0, err
	}
	right, err := parse(b)
	return slices.Compare(left, right), err
}

// Latest returns the newest release.
func Latest(versions []string) (release Release, err error) {
	var newest []int
	for _, version := range versions {
		parts, err := parse(version)
		if err != nil {
			return Release{}, err
		}
		if slices.Compare(parts, newest) > 0 {
			newest, release = parts, Release{version, parts[0]}
		}
	}
	return release, nil
}
