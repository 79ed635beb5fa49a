"""HTTP exchanges: the judge as a client's server, and as a service's client."""
