#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

struct Padded {
    char letter;
    double value;
};

int main() {
    FILE* file = fopen("absent.txt", "r");
    printf("%d %s\n", file == NULL, strerror(errno));

    file = fopen("numbers.txt", "w");
    for (int i = 1; i <= 3; i++) fprintf(file, "%d %.1f\n", i, i / 2.0);
    printf("%ld %d\n", ftell(file), fgetc(file));
    fclose(file);
    file = fopen("numbers.txt", "a");
    fputs("4 a rather long last line", file);
    fclose(file);

    file = fopen("./numbers.txt", "r");
    int number;
    float half;
    while (fscanf(file, "%d %f", &number, &half) == 2) printf("%d %g\n", number, half);
    char line[10];
    while (fgets(line, sizeof line, file)) printf("[%s] %d\n", line, feof(file));
    rewind(file);
    ungetc(fgetc(file) + 8, file);
    char* whole = NULL;
    size_t size = 0;
    long length;
    while ((length = getline(&whole, &size, file)) != -1) printf("%ld %s", length, whole);
    free(whole);
    fseek(file, -4, SEEK_END);
    long position = ftell(file);
    printf("\n%ld %c\n", position, getc(file));
    fclose(file);

    Padded written[2], read[3];
    for (int i = 0; i < 2; i++) {
        written[i].letter = 'x' + i;
        written[i].value = i + 0.5;
    }
    file = tmpfile();
    printf("%zu\n", fwrite(written, sizeof(Padded), 2, file));
    fseek(file, 0, SEEK_SET);
    size_t count = fread(read, sizeof(Padded), 3, file);
    printf("%zu %d %c %g\n", count, feof(file), read[1].letter, read[1].value);
    fclose(file);

    rename("numbers.txt", "moved.txt");
    printf("%d\n", freopen("moved.txt", "r", stdin) != NULL);
    printf("%c\n", getchar());
    int first = remove("moved.txt");
    printf("%d %d\n", first, remove("moved.txt"));
}
