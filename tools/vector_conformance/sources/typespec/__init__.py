"""TypeSpec sources. The official compiler reads them, and templates/typespec dumps the result."""
