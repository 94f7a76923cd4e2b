-- Tries `deckpress lsp` in a real editor, set up by the lines in the manual.
-- From the repository's top, with deckpress on the PATH: nvim --clean -l editors/neovim/test.lua

local manual = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
assert(load(manual:match("```lua\n(.-)```")))()

local folder = vim.fn.tempname() .. " é"
vim.fn.mkdir(folder)
vim.fn.writefile({ 'use "more.cards"', 'deck "🐉" { 5 x "Toast" }' }, folder .. "/main.cards")
vim.fn.writefile({
  'card "Toast" {',
  'flavor: "🍞", haerts: 4, attack: 3, defense: 3',
  'ability "Crust" { effect: deal 2 damage to enemy }',
  "}",
}, folder .. "/more.cards")

local function wait(what, holds)
  assert(vim.wait(60000, holds, 10), "waited in vain for " .. what)
end
local function line(number)
  return vim.fn.getline(number)
end
local function go_to(word)
  assert(vim.fn.search(word, "cw") > 0, word)
end
local function ask(method)
  local params = vim.lsp.util.make_position_params(0, "utf-16")
  local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000))
  return answer.result
end

vim.cmd.edit(vim.fn.fnameescape(folder .. "/more.cards"))
wait("a problem", function() return #vim.diagnostic.get(0) > 0 end)
local problem = vim.diagnostic.get(0)[1]
assert(line(2):sub(problem.col + 1, problem.end_col) == "haerts")

go_to("haerts")
vim.lsp.buf.code_action({ apply = true })
wait("the fix", function() return #vim.diagnostic.get() == 0 end)

vim.lsp.buf.format({ timeout_ms = 60000 })
assert(line(2) == '  flavor: "🍞", hearts: 4, attack: 3, defense: 3', line(2))

go_to("damage")
assert(ask("hover").contents.value:find("Deal 2 damage"))
assert(ask("documentSymbol")[1].children[1].name == "Crust")
wait("colours", function()
  local token = (vim.lsp.semantic_tokens.get_at_pos(0, 0, 0) or {})[1]
  return token and token.type == "keyword"
end)

vim.cmd.edit(vim.fn.fnameescape(folder .. "/main.cards"))
wait("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
go_to("oast")
assert(ask("completion")[1].label == "Toast")
vim.lsp.buf.rename("Crème")
wait("the new name", function() return line(2) == 'deck "🐉" { 5 x "Crème" }' end)
vim.lsp.buf.definition()
wait("the card", function() return line(".") == 'card "Crème" {' end)

print("The language server works in Neovim.\n")
