#pragma once

#include <cstdint>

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
    ModelsView,
    BeforeAfter,
    Grid,
    Table,
    NextSort,
    ReverseSort,
    NextItem,
    PreviousItem,
    ZoomIn,
    ZoomOut,
    ZoomFit,
    ZoomActual,
    ShowFiles,
    Dark,
    NextChannel,
    NextColourMap,
    MarkRange,
    ApplyExif,
    Overlay,
    RangePercentile,
    RangeSymmetric,
    RangeIgnoringZero,
    RangeAutomatic,
    LogCounts,
    HistogramOfItem,
    CopyImage,
    CopyValue,
    CopyStatistics,
    NextLayout,
    OtherMemoryOrder,
    SwapChannels,
    ResetReading,
    ShowLayouts,
    ShowOrders,
    ShowRecipes,
    AdjustDump,
    ChooseKind,
    Play,
    NextCtWindow,
    ChooseBands,
    Summary,
    ShowTargets,
    NextBoxFormat,
    MoreOpacity,
    LessOpacity,
    OpenClassNames,
    NextFinding,
    Evidence,
    ShowReport,
    CopyFix,
    CopyReport,
    NextDialect,
    NextTarget,
    Expectations,
    CompareFile,
    CompareOpen,
    SwapSides,
    NextDiffering,
    EndComparison,
    SideBySide,
    Wipe,
    Flicker,
    Difference,
    MoreGain,
    LessGain,
    UndoNext,
    UndoAll,
    CopyWholeFix,
    CopyPipeline,
    OpenModel,
    ShowModel,
    BrowseModel,
    ContractFromModel,
    RemoveModel,
    NextStep,
    PreviousStep,
    NextProblem,
    NextPass,
    PreviousPass,
    StepBeforeAfter,
    StepWipe,
    StepDifference,
    OpenStep,
    ShowTrace,
    RunAgain,
    SaveTrace,
    OpenContract,
    Preset,
    LearnContract,
    LearnFromAll,
    EditContract,
    SaveContract,
    RemoveContract,
    ShowMasks,
    Audit,
    ShowAudit,
    Palette,
    Keys,
    About,
};

/// What a command needs in front before it can act.
enum class Needs : std::uint8_t {
    Nothing,
    OpenFile, ///< Even one that is still being read.
    Document,
    DocumentOrTrace,
    Report, ///< A document's, a model's or a trace's.
    Dump,
    Verdict,  ///< Any page that shows one.
    Language, ///< A verdict whose code is not tied to the library of a script.
    Image,    ///< One tensor's, or a pair's.
    Canvas,   ///< Such an image, or a step's.
    TensorPage,
    TensorImage,
    Sequence, ///< A clip or a volume on the tensor page, like the next five.
    Volume,
    Bands,
    Summary,
    Targets, ///< Anything that is drawn on the images.
    Boxes,
    ComparePage,
    Pair, ///< Of tensors or of traces.
    Trace,
    Steps,
    StepsOfOne, ///< Not in a comparison.
    Passes,
    Script, ///< A trace that can be run again.
    TraceBehind,
    Model,
    Checkpoint, ///< A model with entries.
    Contract,
    AuditBehind, ///< An audit that another page has come in front of.
};

struct CommandInfo {
    Command command;
    const char* menu;
    const char* text;
    const char* keys;
    Needs needs;
    bool checkable = false;
    bool startsGroup = false;
};

} // namespace ti::ui
