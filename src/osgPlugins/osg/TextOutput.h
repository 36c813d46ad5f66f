#pragma once

#include "BufferedOutput.h"

#include <charconv>

namespace native
{

/// Encodes .osgt.
class TextOutput : public BufferedOutput<TextOutput>
{
public:
    /// With a precision of 0, each real gets the fewest digits that read back exactly.
    TextOutput(std::ostream& stream, int precision, const char* firstBytes = "#Ascii ");

    bool isBinary() const final { return false; }

    template<typename T> void writeNumber(T value)
    {
        char digits[64] = "0x";
        char* const end = digits + sizeof(digits);
        std::to_chars_result written{};
        if constexpr (std::is_floating_point_v<T>)
            written = _precision > 0 ? std::to_chars(digits, end, value, std::chars_format::general, _precision)
                                     : std::to_chars(digits, end, value);
        else
            written = _hex && value != 0 ? std::to_chars(digits + 2, end, std::make_unsigned_t<T>(value), 16)
                                         : std::to_chars(digits, end, value);
        put(Item::Value, {digits, written.ptr});
    }

    void writeBool(bool value) final { put(Item::Value, value ? "TRUE" : "FALSE"); }
    void writeLong(long value) final { writeNumber(value); }
    void writeULong(unsigned long value) final { writeNumber(value); }
    void writeString(const std::string& word) final { put(Item::Name, word); }
    void writeStream(std::ostream& (*manipulator)(std::ostream&)) final;
    void writeBase(std::ios_base& (*manipulator)(std::ios_base&)) final;
    void writeGLenum(const osgDB::ObjectGLenum& value) final;
    void writeProperty(const osgDB::ObjectProperty& property) final;
    void writeMark(const osgDB::ObjectMark& mark) override;
    void writeWrappedString(const std::string& text) final;

    /// Raw bytes exist only in binary files.
    void writeCharArray(const char*, unsigned int) final {}

protected:
    enum class Item
    {
        Keyword,
        Name,
        Value
    };

    virtual void put(Item item, std::string_view token);
    virtual void endLine();

private:
    void indentIfDue();
    void separate();

    int _precision;
    int _indent = 0;
    bool _atLineStart = false;
    bool _hex = false;
    std::ostringstream _flags;
};

} // namespace native
