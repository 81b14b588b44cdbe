// A program for gdb to stop in. Each variable holds the same picture, which is read from photo.bin.

#include <opencv2/core.hpp>

#include <csignal>
#include <fstream>
#include <vector>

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
    std::raise(SIGTRAP);
    return raw == missing ? 1 : 0;
}
