#include "core/io/containers/pickle.hpp"

#include "core/base/limits.hpp"

namespace ti {
namespace {

using Kind = PickleValue::Kind;

// The names are those of Python's pickletools.
enum class Opcode : std::uint8_t {
    Mark = '(',
    EmptyTuple = ')',
    Stop = '.',
    Pop = '0',
    PopMark = '1',
    Dup = '2',
    BinBytes = 'B',
    ShortBinBytes = 'C',
    BinFloat = 'G',
    BinInt = 'J',
    BinInt1 = 'K',
    BinInt2 = 'M',
    None = 'N',
    BinPersId = 'Q',
    Reduce = 'R',
    BinString = 'T',
    ShortBinString = 'U',
    BinUnicode = 'X',
    EmptyList = ']',
    Append = 'a',
    Build = 'b',
    Global = 'c',
    Appends = 'e',
    BinGet = 'h',
    LongBinGet = 'j',
    BinPut = 'q',
    LongBinPut = 'r',
    SetItem = 's',
    Tuple = 't',
    SetItems = 'u',
    EmptyDict = '}',
    Proto = 0x80,
    NewObj = 0x81,
    Tuple1 = 0x85,
    Tuple2 = 0x86,
    Tuple3 = 0x87,
    NewTrue = 0x88,
    NewFalse = 0x89,
    Long1 = 0x8A,
    Long4 = 0x8B,
    ShortBinUnicode = 0x8C,
    BinUnicode8 = 0x8D,
    BinBytes8 = 0x8E,
    EmptySet = 0x8F,
    AddItems = 0x90,
    FrozenSet = 0x91,
    NewObjEx = 0x92,
    StackGlobal = 0x93,
    Memoize = 0x94,
    Frame = 0x95,
    ByteArray8 = 0x96,
    ReadOnlyBuffer = 0x98,
};

class Interpreter {
public:
    Interpreter(ByteReader& reader, std::deque<PickleValue>& values) : m_reader(reader), m_values(values) {}

    const PickleValue* run() {
        // Steps are limited as well as values, because an opcode that creates no value, such as DUP, also takes memory
        // and time.
        for (Index steps = 0; steps < 3 * limits::kPickleValues && std::ssize(m_values) < limits::kPickleValues;
             ++steps) {
            const auto opcode = static_cast<Opcode>(m_reader.u8());
            if (opcode == Opcode::Stop)
                return pop();
            const bool handled =
                pushPrimitive(opcode) || buildContainer(opcode) || buildObject(opcode) || manageStackAndMemo(opcode);
            if (!handled)
                reject("damaged or unsupported pickle: opcode 0x{:02x} at byte {} (protocols 2 to 5 are read)",
                       static_cast<int>(opcode), m_reader.position() - 1);
        }
        reject("a pickle with more than the limit of {} values", limits::kPickleValues);
    }

private:
    bool pushPrimitive(Opcode opcode) {
        switch (opcode) {
        case Opcode::None: push(Kind::None); break;
        case Opcode::NewTrue: push(Kind::Integer).integer = 1; break;
        case Opcode::NewFalse: push(Kind::Integer).integer = 0; break;
        case Opcode::BinInt: push(Kind::Integer).integer = m_reader.read<std::int32_t>(); break;
        case Opcode::BinInt1: push(Kind::Integer).integer = m_reader.u8(); break;
        case Opcode::BinInt2: push(Kind::Integer).integer = m_reader.u16(); break;
        case Opcode::Long1: pushLong(m_reader.u8()); break;
        case Opcode::Long4: pushLong(m_reader.u32()); break;
        case Opcode::BinFloat: push(Kind::Real).real = ByteReader(m_reader.take(8), 0, true).read<double>(); break;
        case Opcode::ShortBinUnicode: pushBytes(Kind::Text, m_reader.u8()); break;
        case Opcode::BinUnicode: pushBytes(Kind::Text, m_reader.u32()); break;
        case Opcode::BinUnicode8: pushBytes(Kind::Text, m_reader.i64()); break;
        case Opcode::ShortBinString:
        case Opcode::ShortBinBytes: pushBytes(Kind::Binary, m_reader.u8()); break;
        case Opcode::BinString:
        case Opcode::BinBytes: pushBytes(Kind::Binary, m_reader.u32()); break;
        case Opcode::ByteArray8:
        case Opcode::BinBytes8: pushBytes(Kind::Binary, m_reader.i64()); break;
        default: return false;
        }
        return true;
    }

    bool buildContainer(Opcode opcode) {
        switch (opcode) {
        case Opcode::EmptyTuple:
        case Opcode::EmptyList:
        case Opcode::EmptySet: push(Kind::Sequence); break;
        case Opcode::EmptyDict: push(Kind::Dict); break;
        case Opcode::Tuple1: pushSequence(1); break;
        case Opcode::Tuple2: pushSequence(2); break;
        case Opcode::Tuple3: pushSequence(3); break;
        case Opcode::Tuple:
        case Opcode::FrozenSet: pushSequence(countToMark()); break;
        case Opcode::Append: extend(&PickleValue::items, 1); break;
        case Opcode::Appends:
        case Opcode::AddItems: extend(&PickleValue::items, countToMark()); break;
        case Opcode::SetItem: extend(&PickleValue::pairs, 2); break;
        case Opcode::SetItems: extend(&PickleValue::pairs, countToMark() / 2 * 2); break;
        default: return false;
        }
        return true;
    }

    bool buildObject(Opcode opcode) {
        switch (opcode) {
        case Opcode::Global:
            m_reader.line();
            pushGlobal(m_reader.line());
            break;
        case Opcode::StackGlobal: {
            const auto moduleAndName = popMany(2);
            pushGlobal(moduleAndName[1]->bytes);
            break;
        }
        case Opcode::NewObjEx:
        case Opcode::NewObj:
        case Opcode::Reduce: {
            const auto parts = popMany(opcode == Opcode::NewObjEx ? 3 : 2);
            PickleValue& call = push(Kind::Call);
            call.callee = parts[0];
            call.arguments = parts[1];
            break;
        }
        case Opcode::Build: {
            const PickleValue* state = pop();
            top()->state = state;
            break;
        }
        case Opcode::BinPersId: {
            const PickleValue* id = pop();
            push(Kind::PersistentId).arguments = id;
            break;
        }
        default: return false;
        }
        return true;
    }

    bool manageStackAndMemo(Opcode opcode) {
        switch (opcode) {
        case Opcode::Proto: m_reader.skip(1); break;
        case Opcode::Frame: m_reader.skip(8); break;
        case Opcode::ReadOnlyBuffer: break;
        case Opcode::Mark: m_marks.push_back(std::ssize(m_stack)); break;
        case Opcode::Pop: pop(); break;
        case Opcode::PopMark: popMany(countToMark()); break;
        case Opcode::Dup: m_stack.push_back(top()); break;
        case Opcode::BinPut: storeInMemo(m_reader.u8()); break;
        case Opcode::LongBinPut: storeInMemo(m_reader.u32()); break;
        case Opcode::Memoize: storeInMemo(std::ssize(m_memo)); break;
        case Opcode::BinGet: loadFromMemo(m_reader.u8()); break;
        case Opcode::LongBinGet: loadFromMemo(m_reader.u32()); break;
        default: return false;
        }
        return true;
    }

    PickleValue& push(Kind kind) {
        PickleValue& value = m_values.emplace_back();
        value.kind = kind;
        m_stack.push_back(&value);
        return value;
    }

    void pushBytes(Kind kind, Index length) { push(kind).bytes = m_reader.take(length); }

    void pushGlobal(const Bytes& name) {
        // joblib writes the array's bytes after this wrapper, in the middle of the pickle, or in another file.
        if (name.text() == "NumpyArrayWrapper" || name.text() == "NDArrayWrapper")
            reject("{}", kJoblibCause);
        push(Kind::Global).bytes = name;
    }

    void pushLong(Index length) {
        const Bytes digits = m_reader.take(length);
        if (length > 8) { // No size or offset is that large.
            push(Kind::None);
            return;
        }
        const bool negative = length > 0 && digits.octets()[length - 1] >= 0x80;
        std::uint64_t bits = negative ? ~0ULL : 0;
        std::memcpy(&bits, digits.data(), length);
        push(Kind::Integer).integer = static_cast<Index>(bits);
    }

    void pushSequence(Index count) {
        auto items = popMany(count);
        push(Kind::Sequence).items = std::move(items);
    }

    void extend(std::vector<const PickleValue*> PickleValue::*list, Index count) {
        const auto added = popMany(count);
        auto& target = top()->*list;
        target.insert(target.end(), added.begin(), added.end());
    }

    PickleValue* top() {
        if (m_stack.empty())
            reject("damaged pickle: its stack runs empty at byte {}", m_reader.position());
        return m_stack.back();
    }

    const PickleValue* pop() {
        const PickleValue* value = top();
        m_stack.pop_back();
        return value;
    }

    std::vector<const PickleValue*> popMany(Index count) {
        std::vector<const PickleValue*> values(count);
        for (Index at = count - 1; at >= 0; --at)
            values[at] = pop();
        return values;
    }

    Index countToMark() {
        if (m_marks.empty() || m_marks.back() > std::ssize(m_stack))
            reject("damaged pickle: no mark before byte {}", m_reader.position());
        const Index count = std::ssize(m_stack) - m_marks.back();
        m_marks.pop_back();
        return count;
    }

    void storeInMemo(Index key) {
        // Python numbers its memo upwards from 0 or 1, and at most once for each value.
        if (key > std::ssize(m_values))
            reject("damaged pickle: memo key {} is out of sequence", key);
        m_memo.resize(std::max(std::ssize(m_memo), static_cast<std::ptrdiff_t>(key + 1)));
        m_memo[key] = top();
    }

    void loadFromMemo(Index key) {
        if (key >= std::ssize(m_memo) || m_memo[key] == nullptr)
            reject("damaged pickle: it refers to value {}, which it never stored", key);
        m_stack.push_back(m_memo[key]);
    }

    ByteReader& m_reader;
    std::deque<PickleValue>& m_values;
    std::vector<PickleValue*> m_stack;
    std::vector<PickleValue*> m_memo;
    std::vector<Index> m_marks;
};

} // namespace

const PickleValue& PickleValue::item(Index number) const {
    if (kind != Kind::Sequence || number < 0 || number >= std::ssize(items))
        reject("damaged pickle: expected a tuple of at least {} values", number + 1);
    return *items[number];
}

const PickleValue& PickleValue::argument(Index number) const {
    if (arguments == nullptr)
        reject("damaged pickle: expected a call or a storage");
    return arguments->item(number);
}

Index PickleValue::asInteger() const {
    if (kind != Kind::Integer)
        reject("damaged pickle: expected an integer");
    return integer;
}

std::string_view PickleValue::asText() const {
    if (kind != Kind::Text && kind != Kind::Binary && kind != Kind::Global)
        reject("damaged pickle: expected text");
    return bytes.text();
}

std::string_view PickleValue::calleeName() const {
    return kind == Kind::Call && callee->kind == Kind::Global ? callee->bytes.text() : "";
}

const PickleValue* PickleValue::find(std::string_view key) const {
    for (std::size_t at = 0; at + 1 < pairs.size(); at += 2)
        if (pairs[at]->bytes.text() == key)
            return pairs[at + 1];
    return nullptr;
}

Pickle::Pickle(ByteReader& reader) : m_root(Interpreter(reader, m_values).run()) {}

} // namespace ti
