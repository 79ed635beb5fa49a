import pricing


def without_defaults(**fields):
    """Protobuf's JSON leaves out a field that has its default value."""
    return {name: value for name, value in fields.items() if value}


def quote(request, ctx):
    price = request.get("unitPrice", {})
    result = pricing.quote(
        int(price.get("minorUnits", 0)),
        request.get("quantity", 0),
        request.get("tier") == "TIER_MEMBER",
    )
    total = without_defaults(
        currencyCode=price.get("currencyCode"), minorUnits=result.total and str(result.total)
    )
    return {
        "quoteId": result.id,
        "total": total,
        "validFor": f"{result.valid_seconds}s",
        **without_defaults(discounted=result.discounted),
    }


VECTOR_ADAPTERS = {"Pricing.Quote": quote}
