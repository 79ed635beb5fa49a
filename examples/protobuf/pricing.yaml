contract: Pricing
operations:
  Quote:
    vectors:
      - name: list-price
        input: {unit_price: {currency_code: EUR, minor_units: 250}, quantity: 4}
        expected:
          quote_id: "q-[0-9a-f]{8}"
          total: {currency_code: EUR, minor_units: 1000}
          discounted: false
          valid_for: 900s
        match: {/quote_id: regex}

      - name: beyond-a-double
        input: {unitPrice: {currencyCode: IRR, minorUnits: 9007199254740993}, quantity: 1}
        expected: {total: {minorUnits: 9007199254740993}}
        match: {"": subset}
