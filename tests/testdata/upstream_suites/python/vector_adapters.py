import chevron
from packageurl import PackageURL


def render(input, ctx):
    return chevron.render(input["template"], input["data"], partials_dict=input["partials"])


VECTOR_ADAPTERS = {
    "Mustache.render": render,
    "Purl.parse": lambda input, ctx: PackageURL.from_string(input).to_dict(),
    "Purl.build": lambda input, ctx: PackageURL(**input).to_string(),
    "Purl.validate": lambda input, ctx: PackageURL.from_string(input).to_string(),
}
