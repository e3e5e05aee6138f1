"""The messages of the protocol, generated from proto/enfilade/v1 when the package is built."""
