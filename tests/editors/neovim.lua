-- Drives `corelife lsp` from a real Neovim, set up by the lines in docs/editors.md. `.ci/editors` runs it.

assert(loadstring(table.concat(vim.fn.readfile("docs/editors.md"), "\n"):match("```lua\n(.-)```")))()

local WAIT_MS = 30000

local function same(wanted, found)
  assert(vim.deep_equal(wanted, found), ("wanted %s, found %s"):format(vim.inspect(wanted), vim.inspect(found)))
end

local function eventually(wanted, look)
  vim.wait(WAIT_MS, function() return vim.deep_equal(wanted, look()) end)
  same(wanted, look())
end

local function line(number) return vim.fn.getline(number) end

--- Puts the cursor on the first of these characters in the line, and gives their column in bytes.
local function go_to(number, text)
  local column = assert(line(number):find(text, 1, true)) - 1
  vim.api.nvim_win_set_cursor(0, { number, column })
  return column
end

--- Each diagnostic's code, and the text that Neovim underlines for it.
local function underlined()
  return vim.tbl_map(function(found)
    return { found.code, line(found.lnum + 1):sub(found.col + 1, found.end_col) }
  end, vim.diagnostic.get(0))
end

local function ask(method)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return assert(client:request_sync(method, params, WAIT_MS, 0)).result
end

local function act(title)
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title == title end })
end

local file = vim.fn.tempname() .. " é.cl"
vim.fn.writefile({
  "+----------+----------+-------+\r",
  "|rand ; 🙂🙂 |mvoe      |p: data|\r",
  "|(0,0)     *(0,0)     |       |\r",
  "|^(p) ; 🙂  |@(^p)     |       |\r",
  "+----------+----------+-------+\r",
}, file)
vim.cmd.edit(vim.fn.fnameescape(file))
same({ "corelife", "dos" }, { vim.bo.filetype, vim.bo.fileformat })

eventually({ { "unknown-mnemonic", "mvoe" } }, underlined)
local mnemonic = go_to(2, "mvoe")
act("Change to `move`")
eventually({}, underlined)
eventually("keyword", function()
  return vim.tbl_get(vim.lsp.semantic_tokens.get_at_pos(0, 1, mnemonic) or {}, 1, "type")
end)

go_to(4, "@(^p)")
assert(ask("textDocument/hover").contents.value:find("1 east of this cell, which is `p` at (2,0)", 1, true))
local label = go_to(2, "p:")
go_to(4, "p)     |  ")
vim.lsp.buf.definition()
eventually({ 2, label }, function() return vim.api.nvim_win_get_cursor(0) end)
vim.lsp.buf.rename("target")
eventually("|^(target) ; 🙂 |@(^target)|            |", function() return line(4) end)

-- Typing pushes the borders along.
go_to(3, "0,0)")
vim.cmd.normal("iWID")
eventually("misaligned-border", function() return vim.tbl_get(underlined(), 1, 1) end)
assert(vim.iter(ask("textDocument/completion")):find(function(item) return item.label == "WIDTH" end))
same("rand V S", ask("textDocument/signatureHelp").signatures[1].label)
vim.cmd.normal("aTH+")
vim.lsp.buf.format({ timeout_ms = WAIT_MS })
eventually({}, underlined)

act("Convert to rows")
eventually("rand (WIDTH+0,0) ^(target) -> E | move (0,0) @(^target) -> W | target: data", function()
  return line("$")
end)
vim.cmd("silent write")
same(0, vim.system({ "corelife", "fmt", "--check", file }):wait().code)
print("Neovim checks, fixes, explains, renames, completes, formats and converts.\n")
