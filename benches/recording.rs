fn main() {
    warpscope::bench::main();
}
