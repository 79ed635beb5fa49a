// Lets the main of each adapter call the harness that was compiled once for all of them.
[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("VectorMain")]
