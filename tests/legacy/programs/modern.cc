/* Today's C++ on nodes: each case would show state that nodes shared. */
#include <chrono>
#include <cube.h>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <memory>
#include <mutex>
#include <sstream>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace
{

/* Lets the other nodes run, and then has each go on in the order of their numbers. */
void take_turns()
{
    gsync();
    std::this_thread::sleep_for(std::chrono::milliseconds(10 * mynode()));
}

struct census {
    long nodes = 1;
    bool speaks = false;
    census() noexcept
    {
        long work = 0;
        gisum(&nodes, 1, &work);
    }
    ~census()
    {
        if (speaks) {
            take_turns();
            std::cout << mynode() << " leaves " << nodes << '\n';
        }
    }
} counted;

void statics()
{
    static std::once_flag once;
    static thread_local std::string own = "t";
    static const long late = (gsync(), mynode());
    std::call_once(once, [] { own += std::to_string(mynode()); });
    counted.speaks = true;
    take_turns();
    std::cout << late << ' ' << own << '\n';
}

struct waits_to_unwind {
    ~waits_to_unwind()
    {
        take_turns();
        std::cout << mynode() << " unwinds " << std::uncaught_exceptions() << '\n';
    }
};

void exceptions()
{
    try {
        try {
            waits_to_unwind guard;
            gsync();
            throw std::runtime_error("from " + std::to_string(mynode()));
        } catch (...) {
            take_turns();
            throw;
        }
    } catch (const std::exception &error) {
        std::cout << mynode() << " caught " << error.what() << '\n';
    }
}

void streams()
{
    int number = -1;
    std::cin >> number;
    if (mynode() == 0) {
        std::cout << std::hex << std::setprecision(3);
        std::clog << std::boolalpha;
    } else {
        std::ios::sync_with_stdio(false);
    }
    take_turns();
    std::cout << number << ' ' << 3.14159 << std::endl;
    std::clog << "log " << true << std::endl;
}

/* No message orders the two: only their clocks do. */
void files()
{
    for (const char *path : {"plain.txt", "/cfs/shared.txt"}) {
        gsync();
        double start = dclock();
        if (mynode() == 1) {
            std::ofstream(path) << std::string(100000, 'x') << " end";
            std::cout << (dclock() - start > 0.01 ? "slow" : "fast") << '\n';
        } else {
            std::this_thread::sleep_for(std::chrono::seconds(5));
            std::ifstream file(path);
            std::string first;
            std::string second;
            std::cout << file.rdbuf()->in_avail() << ' ';
            file >> first >> second;
            std::cout << first.size() << ' ' << second << '\n';
        }
    }
}

void clocks()
{
    using namespace std::chrono;
    auto start = steady_clock::now();
    std::this_thread::sleep_for(hours(1));
    std::cout << duration_cast<milliseconds>(steady_clock::now() - start).count() << ' '
              << system_clock::to_time_t(system_clock::now()) << '\n';
}

void library()
{
    std::map<std::string, std::shared_ptr<std::vector<int>>> table;
    for (int i = 0; i < 200; i++) {
        std::ostringstream key;
        key << i % 37;
        auto entry = table[key.str()];
        table[key.str()] = entry = entry ? entry : std::make_shared<std::vector<int>>();
        entry->push_back(i + key.str()[0]);
    }
    std::cout << table.size() << ' ' << std::setprecision(12) << dclock() << '\n';
}

void uncaught()
{
    if (mynode() == 1) {
        throw std::out_of_range("no such row"); /* THROWN */
    }
    std::this_thread::sleep_for(std::chrono::seconds(1));
    std::cout << "going on\n";
}

void handler()
{
    try {
        hrecv(1, nullptr, 0, [](long, long, long, long) { throw 1; });
        csend(1, nullptr, 0, mynode(), 0);
        crecv(2, nullptr, 0);
    } catch (int) {
        std::cout << "caught\n";
    }
}

template <class T> void await(T &value)
{
    crecv(7, &value, sizeof value); /* STUCK */
}

void deadlock()
{
    double value = 0;
    await(value);
}

void greed()
{
    std::unique_ptr<char[]> block(new char[20 << 20]); /* GREEDY */
}

} // namespace

int main(int, char **argv)
{
    const std::map<std::string, void (*)()> cases = {
        {"statics", statics},   {"exceptions", exceptions}, {"streams", streams},
        {"files", files},       {"clocks", clocks},         {"library", library},
        {"uncaught", uncaught}, {"handler", handler},       {"deadlock", deadlock},
        {"greed", greed}};
    cases.at(argv[1])();
}
