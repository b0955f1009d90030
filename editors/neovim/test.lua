-- Types into a second Neovim, which has the manual's set-up and nothing else, and looks at what a user would see.
-- bdd-cli/tests/command/neovim.rs makes the project, and runs this in it.

local command = { vim.v.progpath, "--clean", "-n", "--embed", "--headless", "-u", "init.lua" }
local editor = vim.fn.jobstart(command, { rpc = true })

--- Evaluates a Lua expression in the editor.
--- @param expression string
--- @return any
local function ask(expression)
  return vim.rpcrequest(editor, "nvim_exec_lua", "return " .. expression, {})
end

--- @param keys string
local function press(keys)
  vim.rpcrequest(editor, "nvim_input", keys)
end

--- Waits until `look` gives what is expected. The limit only keeps a failure from hanging.
--- @param what string
--- @param look fun(): any
--- @param expected any
local function expect(what, look, expected)
  local seen
  local came = vim.wait(60000, function()
    seen = look()
    return vim.deep_equal(seen, expected)
  end, 20)
  if not came then
    local messages = ask("vim.fn.execute('messages')")
    error(("%s: expected %s, but saw %s\n%s"):format(what, vim.inspect(expected), vim.inspect(seen), messages))
  end
  print("ok: " .. what)
end

--- @return string
local function line()
  return ask("vim.api.nvim_get_current_line()")
end

--- The text under each diagnostic, so that a position that is off by one byte shows.
--- @return string[]
local function underlined()
  return ask([[vim.tbl_map(function(it)
    local is_there, lines = pcall(vim.api.nvim_buf_get_text, 0, it.lnum, it.col, it.end_lnum, it.end_col, {})
    return is_there and table.concat(lines, "\n") or "a line that was just deleted"
  end, vim.diagnostic.get(0))]])
end

--- @param file string
local function open(file)
  press("<Esc>:edit! " .. file .. "<CR>")
  expect("the server attaches to " .. file, function()
    return ask("{ vim.fn.expand('%:.'), #vim.lsp.get_clients({ name = 'bdd', bufnr = 0 }) }")
  end, { file, 1 })
end

local feature = "tests/features/café menu.feature"
local on_disk = vim.fn.readfile(feature)
open(feature)

press("Go<C-u>    When 🍰 für Zoë is ordered 2 tims<Esc>")
expect("an unsaved step is undefined", underlined, { "🍰 für Zoë is ordered 2 tims" })

-- Without a screen there is no menu, so this stands for choosing the first entry.
ask("rawset(vim.ui, 'select', function(items, _, choose) choose(items[1], 1) end) and nil")
press("gra")
expect("a quick fix takes the nearest wording", line, "    When 🍰 für Zoë is ordered 2 times")
expect("the mended step is sound", underlined, {})

press("0f2r9a99<Esc>")
expect("a value that does not parse is marked", underlined, { "🍰 für Zoë is ordered 999 times" })
press("ciw3<Esc>")
expect("an edit after wide characters reaches the server", underlined, {})

press("K")
expect("hover shows the doc comment", function()
  local hover =
    ask("vim.b.lsp_floating_preview and vim.fn.getbufline(vim.fn.winbufnr(vim.b.lsp_floating_preview), 1, '$')")
  return hover ~= vim.NIL and vim.list_contains(hover, "Puts a dish on the bill.")
end, true)

press("<C-]>")
expect("a step leads to its definition", function()
  return ask("{ vim.fn.expand('%:.'), vim.fn.expand('<cword>') }")
end, { "tests/features.rs", "is_ordered" })

press("<C-t>Go<C-u>    Then the bi<C-x><C-o>")
expect("completion offers the step", line, "    Then the bill has {count} dishes")
press("<C-y>")
expect("its placeholder is selected", function()
  return ask("vim.fn.mode()")
end, "s")
press("3<Esc>")
expect("typing replaces the placeholder", line, "    Then the bill has 3 dishes")

press("gO")
expect("the outline lists the feature and its scenario", function()
  return ask([[vim.tbl_map(function(it) return it.lnum .. it.text:gsub("^%b[]", "") end, vim.fn.getloclist(0))]])
end, { "1 Feature: Café", "2 Scenario: Crème brûlée" })
press(":lclose<CR>")
assert(vim.deep_equal(vim.fn.readfile(feature), on_disk), "nothing was saved")

for _, file in ipairs({ "tests/features/a.feature.md", "tests/features/b.md", "tests/features/c.adoc" }) do
  open(file)
  expect("its mistake is marked", underlined, { "an empty bil" })
end

-- Silence proves nothing until the server has answered, so the page gets a scenario and then loses it.
open("notes.md")
press("Go<CR>## Scenario: now there is one<CR><CR>- Given an empty bil<Esc>")
expect("a page is checked once it has a scenario", underlined, { "an empty bil" })
press("u")
expect("plain Markdown has no diagnostics", underlined, {})

vim.fn.jobstop(editor)
print("Neovim saw everything")
