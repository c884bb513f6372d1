-- Joins Neovim to `drift script lsp`, and nvim-dap, if it is there, to `drift script debug`.
local command = vim.g.drift_command or 'drift'

vim.bo.commentstring = '// %s'
vim.bo.expandtab = true
vim.bo.shiftwidth = 4
vim.bo.omnifunc = 'v:lua.vim.lsp.omnifunc'

-- One server does for every game, since it finds a file's game by itself.
local server = {name = 'drift', cmd = {command, 'script', 'lsp'}}
if vim.lsp.start then
    vim.lsp.start(server)
else
    local running = vim.g.drift_server and vim.lsp.get_client_by_id(vim.g.drift_server)
    vim.g.drift_server = running and running.id or vim.lsp.start_client(server)
    if vim.g.drift_server then
        vim.lsp.buf_attach_client(0, vim.g.drift_server)
    end
end

local has_dap, dap = pcall(require, 'dap')
if has_dap and not dap.adapters.drift then
    dap.adapters.drift = {type = 'executable', command = command, args = {'script', 'debug'}}
    dap.configurations.driftscript = {
        {type = 'drift', request = 'launch', name = 'Play the game', program = '${workspaceFolder}'},
        {type = 'drift', request = 'launch', name = 'Run this script', program = '${file}'},
        {type = 'drift', request = 'launch', name = 'Test this script', program = '${file}', test = true},
    }
end
