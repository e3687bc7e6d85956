// Reads a method's arguments and writes its result.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <type_traits>
#include <vector>

namespace foregone {

// <unistd.h> would take names that programs use, such as `link` and `read`.
int copy_descriptor(int from, int to) asm("dup2");
static const int RESULT = copy_descriptor(1, 3);
static const int PRINTED = copy_descriptor(2, 1);

// Whether the rest of the line belongs to a number that has been read.
static bool mid_line = false;

inline void take_argument(std::string& line) {
    int c = 0;
    while (mid_line && c != '\n' && c != EOF) c = std::getchar();
    mid_line = false;
    while ((c = std::getchar()) != '\n' && c != EOF) line += static_cast<char>(c);
}

template <class Number>
void take_argument(Number& number) {
    long long whole = 0;
    double real = 0;
    if ((std::is_integral<Number>::value ? std::scanf("%lld", &whole) : std::scanf("%lf", &real)) != 1) {
        std::fputs("the input does not hold the method's arguments\n", stderr);
        std::exit(1);
    }
    number = std::is_integral<Number>::value ? static_cast<Number>(whole) : static_cast<Number>(real);
    mid_line = true;
}

template <class Element>
void take_argument(std::vector<Element>& list) {
    std::size_t length;
    take_argument(length);
    list.resize(length);
    // An empty list of numbers still has its line.
    if (length == 0 && std::is_arithmetic<Element>::value) {
        std::string blank;
        take_argument(blank);
    }
    for (Element& element : list) take_argument(element);
}

template <class Value>
void put(std::FILE* out, const Value& value) {
    if constexpr (std::is_integral<Value>::value) {
        std::fprintf(out, "%lld", static_cast<long long>(value));
    } else if constexpr (std::is_floating_point<Value>::value) {
        std::fprintf(out, "%.17g", static_cast<double>(value));
    } else {
        std::fputs(std::string(value).c_str(), out);
    }
}

template <class Element>
void put(std::FILE* out, const std::vector<Element>& list) {
    std::fprintf(out, "%zu", list.size());
    for (std::size_t i = 0; i < list.size(); i++) {
        std::fputc(i > 0 && std::is_arithmetic<Element>::value ? ' ' : '\n', out);
        put(out, list[i]);
    }
}

template <class Value>
void give_result(const Value& value) {
    std::FILE* out = fdopen(RESULT, "w");
    put(out, value);
    std::fputc('\n', out);
    std::fflush(out);
}

}  // namespace foregone
