#pragma once

#include "BufferedInput.h"

namespace native
{

/// Decodes .osgt.
class TextInput : public BufferedInput<TextInput>
{
public:
    using BufferedInput::BufferedInput;

    bool isBinary() const final { return false; }

    template<typename T> void readNumber(T& value);

    void readBool(bool& value) final;
    void readLong(long& value) final;
    void readULong(unsigned long& value) final;
    void readString(std::string& word) final;
    void readGLenum(osgDB::ObjectGLenum& value) final;
    void readProperty(osgDB::ObjectProperty& property) override;
    void readMark(osgDB::ObjectMark& mark) override;
    void readCharArray(char* bytes, unsigned int size) final;
    void readWrappedString(std::string& text) final;
    void readNumbers(void* numbers, std::size_t count, GLenum type) final;

    bool matchString(const std::string& word) final { return match(word); }
    void advanceToCurrentEndBracket() final;
    void beginRecord() final;
    bool isAtEndOfRecord() final { return token() == "}"; }
    std::string peek(std::size_t size) final { return std::string(token().substr(0, size)); }
    std::string getLocation() const override { return "line " + std::to_string(_line); }
    void abandon() final;

    /// Takes the next token if it is this word.
    bool match(std::string_view word);

private:
    void skipSpace();
    void findToken();
    template<typename T> void readAnyNumber(T& value);
    template<typename T> T* readShortDecimals(T* number, T* last);

    /// The next token, which stays unread. Empty at the end.
    std::string_view token()
    {
        if (_tokenSize == 0) findToken();
        return {_buffer.next, _tokenSize};
    }
    std::string_view takeToken();
    void dropToken() { _buffer.next += std::exchange(_tokenSize, 0); }

    void unexpected(const std::string& expected);
    void readQuoted(std::string& text);

    /// 0 until the next token has been found. It then starts the buffer's window.
    std::size_t _tokenSize = 0;
    std::uint64_t _line = 1;

    /// A file that was converted to CRLF has the extra characters inside its strings too.
    bool _isCrLf = _buffer.peek(64).find("\r\n") != std::string_view::npos;
};

/// A decoder for .osgt, or null if the input does not start with "#Ascii".
osg::ref_ptr<osgDB::InputIterator> openTextInput(InputBuffer& buffer);

} // namespace native
