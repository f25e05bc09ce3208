fn main() -> std::process::ExitCode {
    warpscope::cli::main()
}
