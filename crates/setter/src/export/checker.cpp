// Accepts any of the right outputs for each query.
//
// An answer file starts with the line "any of". Each further line is one query's right outputs, separated by "|".
// A sample's answer file is shown to contestants and holds one plain output, so its listing is in samples.h.
#include <algorithm>
#include <cctype>
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "samples.h"

using Words = std::vector<std::string>;

static const int ACCEPT = 42, REJECT = 43;
static bool case_sensitive = false;

static std::string read_all(std::istream&& in) { return {std::istreambuf_iterator<char>(in), {}}; }

static Words words_of(std::istream& in) {
    Words words{std::istream_iterator<std::string>(in), {}};
    for (std::string& word : words) {
        for (char& letter : word) {
            if (!case_sensitive) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
        }
    }
    return words;
}

// The length of the longest right output that stands at `from`, or 0.
static size_t longest_match(const Words& listed, const Words& output, size_t from) {
    size_t longest = 0;
    for (auto start = listed.begin(); start != listed.end();) {
        const auto end = std::find(start, listed.end(), "|");
        const size_t length = end - start;
        if (length <= output.size() - from && std::equal(start, end, output.begin() + from)) {
            longest = std::max(longest, length);
        }
        start = end + (end != listed.end());
    }
    return longest;
}

int main(int argc, char** argv) {
    if (argc < 4) return 1;
    std::ios::sync_with_stdio(false);
    case_sensitive = std::find(argv + 4, argv + argc, std::string("case_sensitive")) != argv + argc;
    const auto sample = SAMPLES.find(read_all(std::ifstream(argv[1])));
    std::istringstream answer(sample != SAMPLES.end() ? sample->second : read_all(std::ifstream(argv[2])));
    std::ofstream message(std::string(argv[3]) + "/judgemessage.txt");
    std::string line;
    if (!std::getline(answer, line) || line != "any of") {
        message << "the answer file does not start with \"any of\"\n";
        return 1;
    }

    const Words output = words_of(std::cin);
    size_t used = 0;
    for (size_t query = 1; std::getline(answer, line); query++) {
        std::istringstream listed(line);
        const size_t length = longest_match(words_of(listed), output, used);
        if (length == 0) {
            message << "query " << query << ": expected any of " << line.substr(0, 200) << "\n";
            return REJECT;
        }
        used += length;
    }
    if (used == output.size()) return ACCEPT;
    message << "more follows the whole answer\n";
    return REJECT;
}
