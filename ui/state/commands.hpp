#pragma once

#include <QAction>

#include <span>

namespace ti::ui {

enum class Command : std::uint8_t {
    Open,
    OpenDump,
    Paste,
    Samples,
    Reload,
    SavePng,
    ExportNpy,
    ExportHtml,
    NextFile,
    PreviousFile,
    FindEntry,
    Close,
    CloseAll,
    Cancel,
    Quit,
    Corrected,
    AsStored,
    Stretched,
    BeforeAfter,
    NextChannel,
    NextColourMap,
    MarkRange,
    ApplyExif,
    Overlay,
    ContactSheet,
    NextItem,
    PreviousItem,
    ZoomIn,
    ZoomOut,
    ZoomFit,
    ZoomActual,
    LogCounts,
    NextScope,
    Dark,
    NextLayout,
    OtherOrder,
    SwapChannels,
    ResetReading,
    AdjustDump,
    NextFinding,
    CopyFix,
    CopyReport,
    NextDialect,
    NextTarget,
    Expectations,
    CompareFile,
    CompareOpen,
    SwapSides,
    EndComparison,
    SideBySide,
    Wipe,
    Flicker,
    Difference,
    UndoNext,
    UndoAll,
    CopyWholeFix,
    OpenContract,
    Preset,
    LearnContract,
    LearnFromAll,
    EditContract,
    SaveContract,
    RemoveContract,
    ShowMasks,
    Audit,
    Keys,
    About,
};

/// What a command needs in front before it can act.
enum class Needs : std::uint8_t { Nothing, Document, Picture, TensorPage, ComparePage, Contract };

struct CommandInfo {
    Command command;
    const char* menu;
    const char* text;
    const char* keys;
    Needs needs;
    bool checkable = false;
    bool startsGroup = false;
};

/// Every action of the window, each with its menu and key. Panels connect to the ones that they carry out.
class Commands : public QObject {
public:
    Commands();

    [[nodiscard]] static std::span<const CommandInfo> table();
    [[nodiscard]] QAction* operator[](Command command) const { return m_actions[static_cast<std::size_t>(command)]; }

    template <class Handler>
    void on(Command command, QObject* receiver, Handler handler) const {
        connect((*this)[command], &QAction::triggered, receiver, std::move(handler));
    }

private:
    std::vector<QAction*> m_actions;
};

} // namespace ti::ui
