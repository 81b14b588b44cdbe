#pragma once

#include "app/requests/response.hpp"

/// Each command returns its exit status, and prints nothing before it knows that its input can be read.
namespace ti::cli {

constexpr int kAllWell = 0;
constexpr int kSomethingWrong = 1;
constexpr int kCannotRead = 2;

/// Shows a progress bar on a terminal, since opening a model may run it.
[[nodiscard]] ModelPtr openModelAt(const std::string& path, const Arguments& arguments);

/// With --json the JSON, and else the text.
[[nodiscard]] std::string outputOf(const Response& response, const Arguments& arguments);

int reportCommand(const Arguments& arguments);
int listCommand(const Arguments& arguments);
int previewCommand(const Arguments& arguments);
int exportCommand(const Arguments& arguments);
int compareCommand(const Arguments& arguments);
int auditCommand(const Arguments& arguments);
int modelCommand(const Arguments& arguments);
int contractCommand(const Arguments& arguments);
int checkCommand(const Arguments& arguments);

} // namespace ti::cli
