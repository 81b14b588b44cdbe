#pragma once

#include "ui/state/background_tasks.hpp"
#include "ui/state/code_language.hpp"
#include "ui/state/navigation.hpp"
#include "ui/state/open_audit.hpp"

namespace ti::ui {

/// The state of one window. Each member has one job, and the constructor connects them.
struct Workspace {
    Workspace();

    /// Returns every file that is being read, which no output may overwrite.
    [[nodiscard]] std::vector<Path> openFiles() const;
    void closeAll();

    Notifications notifications;
    BackgroundTasks tasks{notifications, [this] { return openFiles(); }};
    ContractInUse contract;
    ModelInUse model;
    DocumentList documents{contract, model, notifications};
    OpenTraces traces;
    ModelPair modelPair;
    Navigation navigation{documents, traces, model, modelPair};
    OpenAudit audit{navigation, contract, model};
    CodeLanguage codeLanguage;
};

} // namespace ti::ui
