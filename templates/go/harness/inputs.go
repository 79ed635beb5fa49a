// vectorParser reads the judge's JSON, which is valid and has no spaces. encoding/json would
// take most of a run's time, and would need a second pass to keep large integers exact.
type vectorParser struct {
	text         string
	at           int
	keepIntegers bool
}

func parseVectorMessage(line string, keepIntegers bool) (message vectorMessage, err error) {
	defer func() {
		if recover() != nil {
			err = fmt.Errorf("this is no message of the judge's: %.200q", line)
		}
	}()
	parser := vectorParser{text: line, keepIntegers: keepIntegers}
	return parser.value().(map[string]any), nil
}

func (p *vectorParser) value() any {
	switch {
	case p.text[p.at] == '"':
		return p.string()
	case p.skip('{'):
		members := map[string]any{}
		for ; !p.skip('}'); p.skip(',') {
			key := p.string()
			p.skip(':')
			members[key] = p.value()
		}
		return members
	case p.skip('['):
		elements := []any{}
		for ; !p.skip(']'); p.skip(',') {
			elements = append(elements, p.value())
		}
		return elements
	}
	start := p.at
	for p.text[p.at] != ',' && p.text[p.at] != '}' && p.text[p.at] != ']' {
		p.at++
	}
	switch word := p.text[start:p.at]; word {
	case "null":
		return nil
	case "true", "false":
		return word == "true"
	default:
		return p.number(word)
	}
}

func (p *vectorParser) skip(mark byte) bool {
	found := p.text[p.at] == mark
	if found {
		p.at++
	}
	return found
}

func (p *vectorParser) string() string {
	start, plain := p.at, p.text[p.at] == '"'
	for p.at++; p.text[p.at] != '"'; p.at++ {
		if p.text[p.at] == '\\' {
			p.at, plain = p.at+1, false
		}
	}
	p.at++
	if plain {
		return p.text[start+1 : p.at-1]
	}
	var text string
	if err := json.Unmarshal([]byte(p.text[start:p.at]), &text); err != nil {
		panic(err)
	}
	return text
}

// number returns an int64 or a uint64 for an integer that is kept or past 2^53, or else a float64.
func (p *vectorParser) number(word string) any {
	if (p.keepIntegers || len(word) >= len("9007199254740993")) && !strings.ContainsAny(word, ".eE") {
		if signed, err := strconv.ParseInt(word, 10, 64); err == nil {
			if p.keepIntegers || signed > 1<<53 || signed < -1<<53 {
				return signed
			}
		} else if unsigned, err := strconv.ParseUint(word, 10, 64); err == nil {
			return unsigned
		}
	}
	double, err := strconv.ParseFloat(word, 64)
	if err != nil {
		panic(err)
	}
	return double
}
