// Most runs end before optimized code could pay for its compiling, so V8 waits longer for that.
// On the command line, a flag that some version lacks would keep Node.js from starting.
import { setFlagsFromString } from "node:v8";

setFlagsFromString("--invocation-count-for-maglev=20000");
setFlagsFromString("--invocation-count-for-turbofan=100000");
