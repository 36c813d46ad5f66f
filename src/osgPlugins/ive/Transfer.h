#pragma once

#include "Records.h"
#include "Source.h"
#include "Surroundings.h"

#include <bit>
#include <typeindex>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace ive
{

// The types of stored fields.
using u8 = std::uint8_t;
using u16 = std::uint16_t;
using i32 = std::int32_t;
using u32 = std::uint32_t;
using f32 = float;
using f64 = double;
using str = std::string;
using vec3 = osg::Vec3f;
using vec4 = osg::Vec4f;
using quat = osg::Vec4f;

constexpr u32 currentVersion = 45;

/// Moves values between a file's body and a scene, in one direction or the other, so that one function can describe
/// a record for both. Each call takes what is to be written and gives what was read. Faults throw Failure.
class Transfer
{
public:
    /// For reading.
    Transfer(Source& source, u32 version, bool swapBytes, Surroundings& surroundings);
    /// For writing, to the end of `bytes`.
    Transfer(std::string& bytes, Surroundings& surroundings);
    ~Transfer();
    Transfer(const Transfer&) = delete;
    Transfer& operator=(const Transfer&) = delete;

    bool reading() const { return _source != nullptr; }
    bool writing() const { return _source == nullptr; }
    bool since(u32 version) const { return _version >= version; }
    Surroundings& surroundings() const { return _surroundings; }

    /// `count` numbers of `width` bytes each.
    void numbers(void* data, std::size_t count, std::size_t width)
    {
        if (count == 0) return;
        if (writing()) return append(data, count * width);
        _source->take(data, count * width);
        if (_swapBytes) swapEach(static_cast<char*>(data), count, width);
    }

    /// A number, vector or matrix. Gives the value in both directions.
    template<class T> [[gnu::always_inline]] T value(T stored = T())
    {
        // Most of a file is single values. Inlined, each is a comparison and a load.
        if (_plainSource && _plainSource->takeFromWindow(stored)) [[likely]]
            return stored;
        numbers(&stored, sizeof(T) / widthOf<T>(), widthOf<T>());
        return stored;
    }

    [[gnu::always_inline]] bool flag(bool set = false) { return value<u8>(set) != 0; }
    /// Gives an empty string when writing.
    std::string text(std::string_view stored = {});

    /// A property that is stored as another type. True if it was read, and so has to be set.
    template<class Stored, class T> bool field(T& property)
    {
        if constexpr (std::is_same_v<Stored, str>)
            reading() ? void(property = text()) : void(text(property));
        else if constexpr (std::is_same_v<Stored, bool>)
            property = flag(property);
        else if constexpr (std::is_same_v<Stored, T> || std::is_integral_v<Stored>)
            property = static_cast<T>(value(static_cast<Stored>(property)));
        else if (reading())
            property = T(value<Stored>());
        else if (!keepsDigits(property, T(value(narrowed<Stored>(property)))))
            loseDigits();
        return reading();
    }

    /// An enumeration. A value beyond `last` is warned of, and gives false.
    template<class Stored = i32, class Enum> bool choice(Enum& property, u32 last)
    {
        const auto stored = static_cast<u32>(value(static_cast<Stored>(property)));
        if (writing() || !isKnownChoice(stored, last)) return false;
        property = static_cast<Enum>(stored);
        return true;
    }

    /// A count of items that each take at least `itemSize` bytes.
    [[gnu::always_inline]] u32 count(std::size_t items = 0, std::size_t itemSize = 1)
    {
        if (items > INT32_MAX) throw Failure("a list or string has more than 2^31 items");
        const u32 stored = value(static_cast<u32>(items));
        requireRoom(stored, itemSize);
        return stored;
    }

    void requireRoom(std::uint64_t items, std::size_t itemSize) const
    {
        if (reading() && (items > INT32_MAX || items * itemSize > _source->left())) refuseCount(items);
    }

    /// A count, then that many numbers or vectors, in bulk.
    template<class T> void block(std::vector<T>& items)
    {
        const u32 size = count(items.size(), sizeof(T));
        if (reading()) items.resize(size);
        numbers(items.data(), size * (sizeof(T) / widthOf<T>()), widthOf<T>());
    }

    /// A count, then `each(item)` for the items that `keep` accepts. When reading, the item is a blank one.
    template<class Items, class Each, class Keep> void list(const Items& items, Each each, Keep keep)
    {
        if (reading())
        {
            for (u32 left = count(); left > 0; --left) each(typename Items::value_type());
            return;
        }
        std::size_t kept = 0;
        for (const auto& item : items) kept += keep(item) ? 1 : 0;
        count(kept);
        for (const auto& item : items)
            if (keep(item)) each(item);
    }

    template<class Items, class Each> void list(const Items& items, Each each)
    {
        list(items, each, [](const auto&) { return true; });
    }

    void tag(u32 expected)
    {
        if (const u32 found = value(expected); found != expected) refuseTag(found);
    }

    /// An optional part with a tag of our own, in front of another tag. True if it is there. `what` names it in the
    /// warning that the option Compatible gives.
    bool extension(u32 ownTag, bool needed, const char* what, const osg::Object& owner);

    /// For reading only.
    u32 peekTag();
    void skip(std::uint64_t bytes);
    [[noreturn]] void refuseTag(u32 found) const;

    /// An id and, at its first mention, a record. Gives null when writing.
    osg::Object* shared(Family family, const osg::Object* object);
    template<class T> T* shared(const T* object) { return cast<T>(shared(familyOf<T>(), object)); }
    /// A flag, then a shared object if there is one that can be written.
    template<class T> T* optional(const T* object) { return flag(canWrite(object)) ? shared(object) : nullptr; }

    /// A record with no id. Gives null when writing.
    osg::ref_ptr<osg::Object> single(Family family, const osg::Object* object);
    template<class T> osg::ref_ptr<T> single(const T* object) { return cast<T>(single(familyOf<T>(), object).get()); }

    /// Ends the reading of a record that turned out to be of another class than its tag says.
    void substitute(osg::Object& object) { _substitute = &object; }

    /// The record for writing the object, or null.
    const Record* recordFor(Family family, const osg::Object& object);
    /// False for null, and after a warning for an object that has no record.
    bool canWrite(Family family, const osg::Object* object);
    template<class T> bool canWrite(const T* object) { return object && canWrite(familyOf<T>(), object); }
    /// Whether the object's record has been begun and not finished.
    bool isBeingWritten(Family family, const osg::Object& object) const;

    /// Counts one level of nesting while it lives.
    class Level
    {
    public:
        explicit Level(Transfer& io) : _io(io) { io.reach(++io._depth); }
        ~Level() { --_io._depth; }
        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;

    private:
        Transfer& _io;
    };

    /// Each text is kept once, with the first `detail` that came with it.
    void warn(const std::string& text, const std::string& detail = {});
    void lose(const std::string& what, const osg::Object& owner);
    /// Warns if it has seen this object before, as the format stores a copy for each use.
    void noteCopy(const osg::Object& object);
    const std::vector<std::string>& warnings() const { return _warnings; }
    /// " (in CLASS "name")" for the innermost record, or empty.
    std::string place() const;

    /// Where a file may have a writer's known fault: false at first. If that read fails there is a second, in which
    /// it is true.
    bool assumeFault()
    {
        _mayHaveFault = true;
        return _assumesFault;
    }
    bool mayHaveFault() const { return _mayHaveFault; }
    void setAssumesFault() { _assumesFault = true; }

private:
    struct Entry
    {
        osg::ref_ptr<osg::Object> object; ///< when reading
        u32 id = 0;                       ///< when writing
        u32 height = 0;                   ///< its levels of nesting; 0 until the record is complete
    };

    struct Table
    {
        std::vector<Entry> inOrder; ///< ids 0, 1, 2 ..., as writers give them
        std::unordered_map<u32, Entry> otherIds;
        std::unordered_map<const osg::Object*, Entry> written;
        std::unordered_map<std::type_index, std::vector<const Record*>> recordsByClass;
    };

    template<class T> static constexpr std::size_t widthOf()
    {
        if constexpr (std::is_arithmetic_v<T>)
            return sizeof(T);
        else
            return sizeof(typename T::value_type);
    }

    template<class Stored, class T> static Stored narrowed(const T& wide)
    {
        if constexpr (std::is_same_v<T, osg::Quat>)
            return wide.asVec4();
        else
            return static_cast<Stored>(wide);
    }

    /// By bytes, so that a NaN equals itself.
    template<class T> static bool keepsDigits(const T& wide, const T& rounded)
    {
        return std::bit_cast<std::array<u8, sizeof(T)>>(wide) == std::bit_cast<std::array<u8, sizeof(T)>>(rounded);
    }

    template<class T> T* cast(osg::Object* object) const
    {
        // These are the classes that whole families derive from.
        if constexpr (std::is_same_v<T, osg::Node> || std::is_same_v<T, osg::Drawable> ||
                      std::is_same_v<T, osg::StateSet> || std::is_same_v<T, osg::StateAttribute> ||
                      std::is_same_v<T, osg::PrimitiveSet>)
            return static_cast<T*>(object);
        T* wanted = dynamic_cast<T*>(object);
        if (object && !wanted) throw Failure(object->getCompoundClassName() + " does not belong here");
        return wanted;
    }

    /// What the calls that lead from one file to another count as.
    static constexpr u32 levelsPerFile = 20;
    /// The latest to begin on this thread, of those that have not ended.
    static Transfer*& innermost();

    static void swapEach(char* data, std::size_t count, std::size_t width);
    void append(const void* data, std::size_t size);
    [[noreturn]] void refuseCount(std::uint64_t items) const;
    bool isKnownChoice(u32 stored, u32 last);
    void loseDigits();
    void reach(u32 depth);
    Table& tableOf(Family family) { return _tables[static_cast<std::size_t>(family)]; }
    Entry& entryFor(Table& table, u32 id, bool& isNew);
    /// Whether only the option Compatible keeps the object from a record of ours.
    bool isHeldBack(Family family, const osg::Object& object) const;
    const Record& readTag(Family family);
    const Record& writeTag(Family family, const osg::Object& object);

    Source* _source = nullptr;
    /// The source again, if its bytes need no swapping.
    Source* _plainSource = nullptr;
    std::string* _bytes = nullptr;
    u32 _version = currentVersion;
    bool _swapBytes = false;
    bool _compatible = false;
    bool _mayHaveFault = false;
    bool _assumesFault = false;
    /// The one whose file embeds or names this one. They share a stack, and so the limit on nesting.
    Transfer* _outer = std::exchange(innermost(), this);
    u32 _depth = _outer ? _outer->_depth + levelsPerFile : 0;
    u32 _deepest = 0;
    const Record* _record = nullptr;
    const osg::Object* _objectWritten = nullptr;
    Surroundings& _surroundings;
    osg::ref_ptr<osg::Object> _substitute;
    std::array<Table, familyCount> _tables;
    std::unordered_set<const osg::Object*> _copied;
    std::unordered_set<std::string> _warned;
    std::vector<std::string> _warnings;
};

} // namespace ive
