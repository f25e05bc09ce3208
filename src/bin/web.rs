fn main() {
    warpscope::ui::mount();
}
