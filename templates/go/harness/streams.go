const vectorMostItems = 1_000_000

// vectorDrain reads a channel, an iter.Seq or an iter.Seq2 of items and errors, until it ends or
// gives an error. It keeps what `keep` makes of each item. For any other value, items is nil.
func vectorDrain(value any, keep func(any) any) (items []any, err error) {
	take := func(parts ...reflect.Value) bool {
		if failure, isError := parts[len(parts)-1].Interface().(error); isError {
			err = failure
		} else if err == nil {
			items = append(items, keep(parts[0].Interface()))
		}
		if len(items) > vectorMostItems {
			panic(vectorRefusal("the stream did not end"))
		}
		return err == nil
	}
	switch stream := reflect.ValueOf(value); {
	case stream.Kind() == reflect.Chan && !stream.IsNil():
		items = []any{}
		for item, open := stream.Recv(); open && take(item); item, open = stream.Recv() {
		}
	case stream.Kind() == reflect.Func && !stream.IsNil() && isVectorSequence(stream.Type()):
		items = []any{}
		yield := reflect.MakeFunc(stream.Type().In(0), func(parts []reflect.Value) []reflect.Value {
			return []reflect.Value{reflect.ValueOf(take(parts...))}
		})
		stream.Call([]reflect.Value{yield})
	}
	return items, err
}

func isVectorSequence(kind reflect.Type) bool {
	if kind.NumIn() != 1 || kind.NumOut() != 0 || kind.In(0).Kind() != reflect.Func {
		return false
	}
	yield, errorType := kind.In(0), reflect.TypeOf((*error)(nil)).Elem()
	takesItem := yield.NumIn() == 1 || yield.NumIn() == 2 && yield.In(1) == errorType
	return takesItem && yield.NumOut() == 1 && yield.Out(0).Kind() == reflect.Bool
}
