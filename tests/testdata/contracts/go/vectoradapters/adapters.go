package vectoradapters

import (
	"context"

	c "example.com/kitchen/contracts"
)

type coded string

func (e coded) Error() string    { return string(e) }
func (e coded) TypraVector() any { return map[string]any{"code": string(e)} }

type echo struct{}

func (echo) Scalars(value c.Scalars) (c.Scalars, error)             { return value, nil }
func (echo) Options(value c.Options) (c.Options, error)             { return value, nil }
func (echo) Point3(value c.Point3) (c.Point3, error)                { return value, nil }
func (echo) Collections(value c.Collections) (c.Collections, error) { return value, nil }
func (echo) Keywords(value c.Keywords) (c.Keywords, error)          { return value, nil }
func (echo) Error(value c.Error) (c.Error, error)                   { return value, nil }
func (echo) Tree(value c.Tree) (c.Tree, error)                      { return value, nil }
func (echo) Shapes(value []c.Shape) ([]c.Shape, error)              { return value, nil }
func (echo) Circle(value c.Circle) (c.Circle, error)                { return value, nil }
func (echo) Setting(value c.Setting) (c.Setting, error)             { return value, nil }
func (echo) Maybe(value *c.Colour) (*c.Colour, error)               { return value, nil }
func (echo) Add(_ context.Context, in, step int32) (int32, error)   { return in + step, nil }
func (echo) Raise(code string) error                                { return coded(code) }
func (echo) Nothing() error                                         { return nil }
func (echo) Present() (string, error)                               { return "here", nil }

var VectorAdapters = MergeAdapters(EchoAdapters(echo{}), SampleRoundTrips())
