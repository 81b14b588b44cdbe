// A program for gdb to stop in. Each variable holds the same image, which is read from photo.bin.

#include <opencv2/core.hpp>

#include <csignal>
#include <fstream>
#include <vector>

/// The members of OpenCV 5.0's cv::Mat that are read. Debian has only version 4.
struct Mat5 {
    int flags;
    int dims;
    const void* data;
    const void* datastart;
    struct {
        int p[10]; // NOLINT(modernize-avoid-c-arrays)
    } size;
    struct {
        std::size_t p[10]; // NOLINT(modernize-avoid-c-arrays)
    } step;
};

/// As cv::Mat is in a program that clang has built.
class Undescribed;

int main() {
    const int height = 96;
    const int width = 128;
    std::vector<unsigned char> bytes(static_cast<std::size_t>(height) * width * 3);
    std::ifstream("photo.bin", std::ios::binary).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    const cv::Mat frame(height, width, CV_8UC3, bytes.data());
    const cv::Mat_<cv::Vec3b> part = frame(cv::Rect(10, 20, 64, 48));
    const cv::Mat empty;
    const std::vector<float> floats(bytes.begin(), bytes.end());
    const std::vector<cv::Vec3b> pixels(frame.begin<cv::Vec3b>(), frame.end<cv::Vec3b>());
    const void* raw = floats.data();
    const float* missing = nullptr;
    const cv::Mat blob = cv::Mat(floats).reshape(1, {1, height, width, 3});
    const std::vector<std::int64_t> wide(bytes.begin(), bytes.end());
    const int threeChannelsOfInt64 = 0x42FF0000 + 2 * 32 + 11;
    const Mat5 ofOpenCv5{threeChannelsOfInt64, 2, wide.data(), wide.data(), {{height, 64}}, {{width * 24UL, 24}}};
    const auto* undescribed = static_cast<const Undescribed*>(raw);
    std::raise(SIGTRAP);
    return ofOpenCv5.data == missing || undescribed == nullptr ? 1 : 0;
}
