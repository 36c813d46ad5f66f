#include "Preprocessor.h"

#include "TokenEditor.h"

#include <algorithm>
#include <utility>

namespace osg::oldglsl
{
namespace
{
/// GLSL 3.30 and ES 3.00 have these features, or translation supplies them.
constexpr std::string_view absorbedExtensions =
    "GL_ARB_compatibility GL_ARB_draw_buffers GL_ARB_draw_instanced GL_ARB_explicit_attrib_location "
    "GL_ARB_geometry_shader4 GL_ARB_shader_bit_encoding GL_ARB_shader_texture_lod GL_ARB_texture_rectangle "
    "GL_ARB_uniform_buffer_object GL_ATI_draw_buffers GL_EXT_draw_buffers GL_EXT_draw_instanced GL_EXT_frag_depth "
    "GL_EXT_geometry_shader4 GL_EXT_gpu_shader4 GL_EXT_shader_texture_lod GL_EXT_shadow_samplers GL_EXT_texture_array "
    "GL_OES_standard_derivatives GL_OES_texture_3D";

std::string withLineFeeds(std::string_view source)
{
    std::string text;
    for (std::size_t i = 0; i < source.size(); ++i)
        if (!source.substr(i).starts_with("\r\n")) text += source[i] == '\r' ? '\n' : source[i];
    return text;
}

class BranchFilter
{
public:
    explicit BranchFilter(Macros predefined) { _result.macros = std::move(predefined); }

    void addLine(std::string_view line)
    {
        const std::string_view text = glsl::trim(line);
        if (text.starts_with('#'))
            addDirective(text);
        else if (isLive())
            _result.body += line;
        _result.body += '\n';
    }

    Preprocessed finish()
    {
        // The compiler reports what was left open.
        if (!_branches.empty()) _result.body += "#if 1\n";
        return std::move(_result);
    }

private:
    enum class Branch
    {
        Taken,
        Waiting, ///< none has been taken yet
        Skipped,
        Doubtful ///< the compiler decides, so the directives stay
    };

    bool isLive() const
    {
        return _branches.empty() || _branches.back() == Branch::Taken || _branches.back() == Branch::Doubtful;
    }
    bool isDoubtful() const { return std::ranges::find(_branches, Branch::Doubtful) != _branches.end(); }

    void addDirective(std::string_view line)
    {
        const TokenEditor tokens(line);
        const std::string_view keyword = tokens[1];
        const std::string rest(tokens.between(2, tokens.size()));
        if (isAmong(keyword, "if ifdef ifndef"))
        {
            const char* test = keyword == "if" ? "" : keyword == "ifdef" ? "defined " : "!defined ";
            _branches.push_back(isLive() ? decide(test + rest) : Branch::Skipped);
        }
        else if (isAmong(keyword, "elif else endif") && !_branches.empty())
        {
            Branch& branch = _branches.back();
            if (branch == Branch::Doubtful)
                _result.body += line;
            else if (keyword != "endif")
                branch = branch == Branch::Waiting ? decide(keyword == "else" ? "1" : rest) : Branch::Skipped;
            if (keyword == "endif") _branches.pop_back();
        }
        else if (isLive() && keyword == "extension")
            addExtension(tokens[2], tokens[4]);
        else if (isLive())
        {
            if (isAmong(keyword, "define undef") && tokens.isName(2)) noteMacro(tokens);
            _result.body += line;
        }
    }

    Branch decide(const std::string& condition)
    {
        if (const std::optional<bool> holds = evaluateCondition(condition, _result.macros))
            return *holds ? Branch::Taken : Branch::Waiting;
        _result.body += "#if " + condition;
        return Branch::Doubtful;
    }

    void addExtension(std::string_view name, std::string_view behaviour)
    {
        if (isAmong(name, absorbedExtensions)) return;
        if (name == "GL_OES_EGL_image_external") name = "GL_OES_EGL_image_external_essl3";
        // The line moves out of its #if, and to enable what is missing is no error.
        if (isDoubtful() && behaviour == "require") behaviour = "enable";
        _result.extensions.append("#extension ").append(name).append(" : ").append(behaviour) += '\n';
    }

    void noteMacro(const TokenEditor& tokens)
    {
        const std::string name(tokens[2]);
        if (isDoubtful())
            _result.macros[name] = doubtfulMacro;
        else if (tokens[1] == "undef")
            _result.macros.erase(name);
        else if (tokens[3] == "(" && tokens[3].begin() == tokens[2].end())
            _result.macros[name] = functionLikeMacro;
        else
            _result.macros[name] = tokens.between(3, tokens.size());
    }

    Preprocessed _result;
    std::vector<Branch> _branches;
};
} // namespace

std::string withoutComments(std::string_view source)
{
    const std::string text = withLineFeeds(source);
    std::string result, heldLineEnds;
    bool inDirective = false;
    for (std::string_view rest = text; !rest.empty();)
    {
        std::size_t length = 1;
        if (rest.starts_with("//"))
            length = std::min(rest.find('\n'), rest.size());
        else if (const std::size_t end = rest.starts_with("/*") ? rest.find("*/", 2) : 0; end != 0 && end != rest.npos)
        {
            length = end + 2;
            (inDirective ? heldLineEnds : result).append(std::ranges::count(rest.substr(0, length), '\n'), '\n');
            result += ' ';
        }
        else if (rest.starts_with("\\\n"))
        {
            length = 2;
            heldLineEnds += '\n';
        }
        else
        {
            result += rest.front();
            inDirective = rest.front() == '#' || (inDirective && rest.front() != '\n');
            if (rest.front() == '\n') result += std::exchange(heldLineEnds, {});
        }
        rest.remove_prefix(length);
    }
    return result;
}

Preprocessed preprocess(std::string_view source, Macros predefined)
{
    for (std::string_view names = absorbedExtensions; !names.empty();) predefined.emplace(glsl::takeWord(names), "1");
    BranchFilter filter(std::move(predefined));
    const std::string text = withoutComments(source);
    for (const std::string_view line : glsl::splitLines(text)) filter.addLine(line);
    return filter.finish();
}
} // namespace osg::oldglsl
