// Virtual functions, with several bases, and what a constructor and a destructor see of them.
#include <stdio.h>
struct Shape {
    int id;
    Shape(int id) : id(id) { printf("building a %s\n", name()); }
    virtual ~Shape() { printf("ending a %s\n", name()); }
    virtual const char* name() const { return "shape"; }
    virtual double area() const = 0;
    virtual Shape* clone() const = 0;
};
struct Label { char letter = 'x'; };
struct Printable {
    virtual ~Printable() = default;
    virtual void print(int width, const char* end = "\n") = 0;
    virtual Printable& self() { return *this; }
};
struct Square : Label, Shape, Printable {
    double side;
    Square(int id, double side) : Shape(id), side(side) {}
    ~Square() override { printf("ending square %d\n", id); }
    const char* name() const override { return "square"; }
    double area() const override { return side * side; }
    Square* clone() const override { return new Square(*this); }
    void print(int width, const char* end) override {
        printf("%*.1f%c%s", width, area(), letter, end);
    }
    Square& self() override { return *this; }
};
struct Tile final : Square {
    using Square::Square;
    double area() const override { return Square::area() + 0.5; }
};
struct Big { int values[5]; };
struct Maker { virtual Big make(Big from, float by) { return from; } };
struct Scaler : Maker {
    Big make(Big from, float by) { from.values[4] *= by; return from; }
};
struct Functor {
    virtual int operator()(int x) const { return x; }
    virtual operator int() const { return 1; }
};
struct Twice : Functor {
    int operator()(int x) const { return 2 * x; }
    operator int() const { return 2; }
};

int main() {
    printf("%zu %zu %zu\n", sizeof(Shape), sizeof(Square), sizeof(Maker));
    Shape* shapes[] = {new Square(1, 2), new Tile(2, 3)};
    for (Shape* shape : shapes) {
        Shape* copy = shape->clone();
        printf("%s %g %g\n", shape->name(), shape->area(), copy->area());
        Printable* printable = dynamic_cast<Printable*>(shape);
        printable->self().print(6);
        printf("%d %d\n",
               dynamic_cast<Tile*>(printable) != nullptr, dynamic_cast<void*>(printable) == shape);
        delete copy;
        delete printable;
    }
    Scaler scaler;
    Maker& maker = scaler;
    Maker sliced = scaler;
    Maker* plain = &sliced;
    *plain = scaler;
    printf("%d %d\n",
           maker.make({{1, 2, 3, 4, 5}}, 2).values[4], plain->make({{1, 2, 3, 4, 5}}, 2).values[4]);
    const Functor& twice = Twice();
    printf("%d %d\n", twice(21), (int)twice);
}
