#pragma once

#include "app/requests/arguments.hpp"

/// Each command returns its exit status, and prints nothing before it knows that its input can be read.
namespace ti::cli {

constexpr int kAllWell = 0;
constexpr int kSomethingWrong = 1;
constexpr int kCannotRead = 2;

/// With a bar on a terminal, since it may be run.
[[nodiscard]] ModelPtr openModelAt(const std::string& path, const Arguments& arguments);

/// For `report` and `compare`, when they are given traces and no key.
int reportOnTraces(const Sources& traces, const Arguments& arguments);

int reportCommand(const Arguments& arguments);
int listCommand(const Arguments& arguments);
int previewCommand(const Arguments& arguments);
int exportCommand(const Arguments& arguments);
int compareCommand(const Arguments& arguments);
int modelCommand(const Arguments& arguments);
int contractCommand(const Arguments& arguments);
int checkCommand(const Arguments& arguments);

} // namespace ti::cli
